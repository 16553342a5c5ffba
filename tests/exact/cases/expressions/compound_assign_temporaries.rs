// `+=` on numbers evaluates its right side first, so the temporaries of the left side drop first.
use explicit_fsm::explicit_fsm;
use support::*;

struct Counter {
    count: usize,
    _noisy: Noisy,
}

fn counter() -> Counter {
    Counter { count: 0, _noisy: noisy("left") }
}

#[explicit_fsm]
async fn both_sides() {
    counter().count += noisy("right").inspect().await;
}

#[explicit_fsm]
async fn awaits_on_the_left(amount: (usize, usize)) -> usize {
    let mut total = 1;
    *step("lock", &mut total).await += amount.1;
    total
}

fn main() {
    drive(both_sides);
    drive(|| awaits_on_the_left((2, 3)));
}

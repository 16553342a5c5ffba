// `r#first` and `first` name one field.
use explicit_fsm::explicit_fsm;
use support::*;

struct Pair {
    first: Noisy,
    second: Noisy,
}

#[rustfmt::skip]
#[explicit_fsm]
async fn refilled(mut pair: Pair) -> usize {
    pause("before").await;
    drop(pair.r#first);
    pair.first = noisy("again");
    pause("after").await;
    pair.first.touch() + pair.second.touch()
}

fn main() {
    drive(|| refilled(Pair { first: noisy("first"), second: noisy("second") }));
}

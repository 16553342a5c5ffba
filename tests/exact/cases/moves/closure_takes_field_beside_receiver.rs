// The closure of a last call may take one field while the receiver borrows another.
use explicit_fsm::explicit_fsm;
use support::*;

struct Pair {
    kept: Noisy,
    taken: Noisy,
}

#[explicit_fsm]
async fn run() -> Option<usize> {
    let pair = Pair { kept: noisy("kept"), taken: noisy("taken") };
    let kept = Some(&pair.kept);
    pause("before").await;
    let sum = kept.map(move |kept| kept.touch() + pair.taken.consume());
    pause("after").await;
    sum
}

fn main() {
    drive(run)
}

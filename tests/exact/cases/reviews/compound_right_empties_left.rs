// The right side of `+=` runs first, and its pattern empties a slot that the left side then fills.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let mut found: Option<Noisy> = None;
    record(found.is_some());
    let mut counts = [0usize; 2];
    pause("a").await;
    counts[found.insert(noisy("x")).touch()] += match found {
        None => 1,
        _ => 0,
    };
    pause("b").await;
    record(counts[1]);
}
fn main() {
    drive(run)
}

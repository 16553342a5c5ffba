// A closure that borrows held values is `Copy`, `Send` and `Fn`.
use explicit_fsm::explicit_fsm;
use support::*;

fn twice(work: impl Fn() -> usize + Copy + Send) -> usize {
    work() + work()
}
#[explicit_fsm]
async fn run(extra: usize) -> usize {
    let held = noisy("held");
    pause("built").await;
    let work = || held.touch() + extra;
    pause("made").await;
    twice(work) + twice(work)
}
fn main() {
    drive(|| require_send(run(1)));
}

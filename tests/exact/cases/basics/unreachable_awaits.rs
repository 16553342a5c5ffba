// Awaits stand after a `return` and an endless loop.
#![allow(unreachable_code, unused_variables)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let held = noisy("held");
    return held.inspect().await;
    let late = step("late", noisy("late")).await;
    loop {
        late.inspect().await;
    }
}
fn main() {
    drive(run);
}

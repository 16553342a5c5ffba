// Values of empty types appear in states that are never reached.
use explicit_fsm::explicit_fsm;
use std::convert::Infallible;
use support::*;
#[explicit_fsm]
async fn run(input: Result<Noisy, Infallible>) -> usize {
    let held = noisy("held");
    if eval("never", false) {
        let never: Infallible = std::future::pending().await;
        pause("unreachable").await;
        match never {}
    }
    let Ok(value) = input;
    value.inspect().await + held.touch()
}
fn main() {
    drive(|| run(Ok(noisy("input"))));
}

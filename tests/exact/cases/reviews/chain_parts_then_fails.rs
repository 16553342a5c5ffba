// A let chain moves two parts in turn and then fails.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let x = (Some(noisy("a")), Some(noisy("b")), noisy("c"));
    pause("first").await;
    if let (Some(a), _, _) = x
        && let Some(b) = x.1
        && eval("c", false)
    {
        pause("in").await
    }
    pause("second").await;
}
fn main() {
    drive(run)
}

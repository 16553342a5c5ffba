// A guard of two alternatives refills a value and moves a field, and runs twice.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut x = ((noisy("a"), noisy("b")), noisy("c"));
    pause("first").await;
    match eval("pair", (1, 1)) {
        (1, _) | (_, 1)
            if {
                x.0 = (noisy("d"), noisy("e"));
                drop(x.0.0);
                eval("guard", false)
            } => {}
        _ => {}
    }
    pause("second").await;
}
fn main() {
    drive(run)
}

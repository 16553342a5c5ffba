// A guard of two alternatives gives a variable its first value, and runs twice.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut x;
    pause("first").await;
    if matches!(eval("pair", (1, 1)), (1, _) | (_, 1) if { x = noisy("x"); eval("guard", false) }) {
    }
    pause("second").await;
}
fn main() {
    drive(run)
}

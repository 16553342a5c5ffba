// A macro declares a function named as a held value.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! declare { () => { fn pick() -> &'static str { "item" } }; }
#[explicit_fsm]
async fn run(pick: u8) {
    let pick = || "variable";
    event(pick());
    pause("a").await;
    { declare!(); record(pick()); }
}
fn main() { drive(|| run(0)) }

// A function in an async block calls one of the enclosing block.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() {
    let job = { fn one() -> u8 { 1 } async { fn two() -> u8 { one() + 1 } pause("a").await; two() } };
    record(job.await);
}
fn main() { drive(run) }

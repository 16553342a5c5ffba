// A macro that the body defines later is reached earlier through another macro.
#![allow(unused)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! inner { () => { 1 } }
macro_rules! outer { () => { inner!() } }
#[explicit_fsm]
async fn run() {
    event(outer!());
    pause("a").await;
    macro_rules! inner { () => { 2 } }
    event(inner!());
}
fn main() { drive(run) }

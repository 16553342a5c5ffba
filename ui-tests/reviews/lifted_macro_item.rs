// A function of an inner block calls one that a macro declares.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn name() -> &'static str { "module" }
macro_rules! declare { () => { fn name() -> &'static str { "block" } }; }
#[explicit_fsm]
async fn run() { { pause("a").await; declare!(); fn helper() -> &'static str { name() } record(helper()); } }
fn main() { drive(run) }

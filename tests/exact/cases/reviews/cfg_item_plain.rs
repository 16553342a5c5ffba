// An item that is turned off has the name of a variable.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn name() -> &'static str { "module" }
#[explicit_fsm]
async fn run() { let name = || "closure"; event(name()); pause("a").await; { #[cfg(any())] fn name() -> &'static str { "item" } record(name()); } }
fn main() { drive(run) }

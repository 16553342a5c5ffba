//@ edition: 2021
// A `return` that awaits is the tail of a branch, and its temporary borrows a variable.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
struct G<'a>(&'a Noisy);
fn two(_: u8, _: &G) -> u8 { 1 }
#[explicit_fsm]
async fn run() -> u8 { let v = noisy("v"); if eval("c", true) { return two(step("s", 1).await, &G(&v)) } 0 }
fn main() { drive(run) }

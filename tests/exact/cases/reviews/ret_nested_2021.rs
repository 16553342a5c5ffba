//@ edition: 2021
// The temporary of a `return` in a tail block drops last.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
async fn f(n: &Noisy) -> usize { pause("f").await; n.touch() }
#[explicit_fsm]
async fn run() -> usize { let a = noisy("a"); { return f(&noisy("t")).await } }
fn main() { drive(run) }

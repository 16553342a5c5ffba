//@ edition: 2021
// An `if let` in a closure in `assert!` keeps its edition.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn reply() -> Result<Noisy, ()> { Ok(noisy("r")) }
#[explicit_fsm]
async fn run() { let v = noisy("v"); v.touch(); pause("a").await;
  assert!((|| { if let Err(_) = reply() { v.touch(); } else { event("else"); } true })()); pause("b").await; }
fn main() { drive(run) }

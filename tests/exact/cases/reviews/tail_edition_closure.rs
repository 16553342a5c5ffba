//@ edition: 2021
// The tail of a closure in `assert!` keeps its edition.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() { let v = noisy("v"); v.touch(); pause("a").await;
  assert!((|| { let l = noisy("l"); noisy("t").touch() + v.touch() > 0 })()); pause("b").await; }
fn main() { drive(run) }

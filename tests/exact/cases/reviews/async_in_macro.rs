//@ edition: 2021
// An `if let` in an async block in a macro keeps its edition.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! id { ($e:expr) => { $e } }
fn reply() -> Result<Noisy, ()> { Ok(noisy("r")) }
#[explicit_fsm]
async fn run() { let v = noisy("v"); v.touch(); pause("a").await;
  id!(async { if let Err(_) = reply() { v.touch(); } else { event("else"); } }).await; pause("b").await; }
fn main() { drive(run) }

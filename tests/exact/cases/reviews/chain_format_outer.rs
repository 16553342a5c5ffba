// A format string in a macro in a closure names a shadowing variable.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! note { ($e:expr) => { { record($e); true } } }
#[explicit_fsm]
async fn run() { let w = vec![1]; pause("a").await;
  let f = |n: u8| if let Some(n) = n.checked_add(1) && note!(format!("{n} {}", w.len())) { event("in") }; f(1); pause("b").await; record(w.len()); }
fn main() { drive(run) }

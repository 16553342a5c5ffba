// A macro in a closure makes a two-phase borrow.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! push { ($v:expr, $e:expr) => { $v.push($e) } }
#[explicit_fsm]
async fn run() { let mut w = vec![1]; pause("a").await; let mut f = || push!(w, w.len()); f(); pause("b").await; record(w.len()); }
fn main() { drive(run) }

// A macro in a closure coerces its arguments.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! arr { ($($e:expr),*) => { { let a: [&dyn std::fmt::Debug; 2] = [$($e),*]; record(format!("{a:?}")) } } }
#[explicit_fsm]
async fn run() { let w = vec![1]; pause("a").await; let f = || arr!(&w, &w.len()); f(); pause("b").await; record(w.len()); }
fn main() { drive(run) }

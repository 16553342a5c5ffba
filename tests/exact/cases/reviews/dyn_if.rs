// A macro in a closure coerces the branches of an `if`.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! boxed { ($v:expr) => { { let b: Box<dyn std::fmt::Debug> = $v; record(format!("{b:?}")) } } }
#[explicit_fsm]
async fn run() { let w = vec![1]; pause("a").await; let f = || boxed!(if w.is_empty() { Box::new(1) } else { Box::new("s") }); f(); pause("b").await; record(w.len()); }
fn main() { drive(run) }

// A macro in a closure reads a mutable held value that is borrowed.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! len { ($v:expr) => { $v.len() } }
#[explicit_fsm]
async fn run() { let mut w = vec![1]; w.push(2); pause("a").await; let n: usize = w.iter().map(|i| i + len!(w)).sum(); record(n); pause("b").await; record(w.len()); }
fn main() { drive(run) }

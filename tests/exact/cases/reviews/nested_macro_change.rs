// A macro in a closure changes a held value through another macro.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! inc { ($a:expr) => { $a += 1 } }
macro_rules! inc2 { ($a:expr) => { { inc!($a); inc!($a) } } }
#[explicit_fsm]
async fn run() { let mut n = 1; let _p = &n; pause("a").await; (0..2).for_each(|_| inc2!(n)); pause("b").await; record(n); }
fn main() { drive(run) }

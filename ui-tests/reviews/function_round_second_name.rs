// A macro declares a function under the name of the second of two held values.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! inside { ($e:expr) => {{ fn x() -> u8 { 1 } record(($e)()) }}; }
#[explicit_fsm]
async fn run() { let x = noisy("x"); x.touch(); pause("b").await; let x = || 2; let r = &x; pause("a").await; inside!(x); record(r()) }
fn main() { drive(run) }

// A macro in a closure declares a constant that passes for the reference to a held value.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! inside { ($e:expr) => {{ const x: (*mut u64,) = (8 as *mut u64,); record(format!("{:?}", $e)) }}; }
#[explicit_fsm]
async fn run() { let x = eval("x", 7u64); let r = &x; pause("a").await; (|| inside!(x))(); record(r) }
fn main() { drive(run) }

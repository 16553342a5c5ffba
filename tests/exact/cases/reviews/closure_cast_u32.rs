// A macro in a closure gives a literal its type.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! wide { ($e:expr) => { $e as f32 } }
#[explicit_fsm]
async fn run() { let w = vec![1]; pause("a").await; let f = || wide!({ w.len(); 1.00000017881393432617187499 }); record(f().to_bits()); pause("b").await; record(w.len()); }
fn main() { drive(run) }

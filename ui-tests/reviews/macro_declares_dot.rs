// A macro rebinds a held variable by what reads as a field.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! bind { (.$n:ident) => { let $n = 5u8; }; }
#[explicit_fsm]
async fn run() { let x = 1u8; let r = &x; pause("a").await; { bind!(.x); record(x); } }
fn main() { drive(run) }

//@ edition: 2021
// The guard of a constant pattern keeps a mutable borrow.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
const K: u8 = 1;

#[explicit_fsm]
async fn run() { pause("p").await; let mut v = vec![1]; let mut keep = Vec::new(); match eval("k", 1) { K if { keep.push(&mut v); true } => record("y"), _ => record("n") } record(keep.len()); }
fn main() { drive(run) }

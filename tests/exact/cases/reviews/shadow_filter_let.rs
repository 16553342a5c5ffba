//@ edition: 2021
// A closure in a macro shadows a variable that the input declares.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() { let w = vec![1u8]; event(w.len()); pause("a").await; let n = 1u8;
  record(format!("{:?}", { let n = 50u8; [7u8].map(|k| { let n = n + k; n + w[0] }) })); record(w.len()); }
fn main() { drive(run) }

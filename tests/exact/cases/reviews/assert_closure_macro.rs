//@ edition: 2021
// A closure in `assert!` has a macro statement and a held value.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() { let v = vec![1, 2]; pause("a").await; assert!(v.iter().all(|i| { println!("{i}"); v.len() > 0 })); pause("b").await; record(v.len()); }
fn main() { drive(run) }

//@ edition: 2018
// A closure in `assert!` borrows a held value in edition 2018.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() { let a = noisy("a"); let names = vec![String::from("x")]; pause("p").await; assert!(names.iter().all(|n| { n.len() == a.name().len() })); pause("q").await; a.touch(); record(names.len()); }
fn main() { drive(run) }

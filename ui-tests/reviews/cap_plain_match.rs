// A capitalised binding takes a part of a held value.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() { let p = (Some(noisy("a")), noisy("b")); p.1.touch(); pause("a").await; match p { (Some(a), Foo) => { drop(a); drop(Foo); event("in"); } _ => {} } pause("b").await; }
fn main() { drive(run) }

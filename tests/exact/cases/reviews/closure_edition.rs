//@ edition: 2018
// A `move` closure in a macro takes all of a value in edition 2018.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! id { ($e:expr) => { $e } }
struct S { a: Noisy, b: Noisy }

#[explicit_fsm]
async fn run() { let s = S { a: noisy("a"), b: noisy("b") }; s.a.touch(); pause("p").await; record(id!((move || s.a.touch())())); record("after"); pause("q").await; }
fn main() { drive(run) }

//@ edition: 2021
// An `if let` without `else` in a macro keeps its edition.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! id { ($e:expr) => { $e } }
fn two(_: (), _: ()) {}

#[explicit_fsm]
async fn run() { let a = noisy("a"); let k = &a; pause("p").await; id!((|| two(if let 1 = noisy("t").touch() * a.touch() {}, record("second")))()); k.touch(); }
fn main() { drive(run) }

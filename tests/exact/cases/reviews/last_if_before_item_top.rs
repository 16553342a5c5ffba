//@ edition: 2021
// An `if let` before a last item is no tail.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() { let a = noisy("a"); pause("a").await; if let 9 = noisy("t").touch() {} fn f() {} }
fn main() { drive(run) }

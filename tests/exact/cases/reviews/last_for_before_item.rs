//@ edition: 2021
// A `match` before a last item is no tail.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() { let a = noisy("a"); pause("a").await; match noisy("t").touch() { 1 => event("one"), _ => event("other") } fn helper() {} }
fn main() { drive(run) }

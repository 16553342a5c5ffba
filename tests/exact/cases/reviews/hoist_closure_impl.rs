//@ edition: 2021
// An async block has an `impl`.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
struct O; trait T { fn t(&self) -> u8; }
#[explicit_fsm]
async fn run() { let f = async { impl T for O { fn t(&self) -> u8 { 1 } } pause("i").await; O.t() }; record(f.await); }
fn main() { drive(run) }

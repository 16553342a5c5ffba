//@ edition: 2021
// The guard of a constant pattern moves a value.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(PartialEq, Eq, Clone, Copy)] enum E { A, B } use E::*;
fn accept(s: String) -> bool { true }

#[explicit_fsm]
async fn run() { pause("p").await; let s = String::from("x"); match eval("e", A) { A if accept(s) => record("y"), _ => record("n") } }

fn main() { drive(run) }

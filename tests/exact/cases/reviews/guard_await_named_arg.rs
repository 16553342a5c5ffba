//@ edition: 2021
// A guard that awaits passes a binding as a named argument.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() { match Some(1u8) { Some(id) if step("t", format!("{id}", id = id)).await == "1" => record("z"), _ => {} } }
fn main() { drive(run) }

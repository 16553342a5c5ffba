// A lifted function names a constant of its block in a format string that fills with a brace.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
const LIMIT: u8 = 1;
#[explicit_fsm]
async fn run() { { const LIMIT: u8 = 2; fn helper() -> String { format!("{LIMIT:{<3}") } pause("a").await; record(helper()); } }
fn main() { drive(run) }

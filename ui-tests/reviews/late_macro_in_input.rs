// A block that awaits in `format!` defines a macro after a call of that name.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! m { () => { 1 } }
#[explicit_fsm]
async fn run() { let s = format!("{}", { let a = m!(); macro_rules! m { () => { 2 } } pause("a").await; a * 10 + m!() }); record(s); }
fn main() { drive(run) }

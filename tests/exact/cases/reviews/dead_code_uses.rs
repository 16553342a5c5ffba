// Code that never runs awaits, and uses a reference that the code before it has done without.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() -> usize { let a = noisy("a"); let r = &a; pause("a").await; let k: u8 = match eval("c", true) { true => return 1, false => return 2 }; pause("b").await; if eval("d", true) { pause("c").await; } r.touch() }
fn main() { drive(run) }

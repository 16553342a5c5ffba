// A macro uses a binding unseen in a guard that awaits.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! of { (.$n:ident) => { $n } }
const fn a() -> u8 { 1 }
#[explicit_fsm]
async fn run() {
    match Some(|| 2u8) { Some(a) if step("g", of!(.a)() == 2).await => event("hit"), _ => event("miss") }
}
fn main() { drive(run) }

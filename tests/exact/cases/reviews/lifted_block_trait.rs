// A function in an async block uses a trait of the enclosing block.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
trait Far { fn who(&self) -> &'static str; } impl Far for u8 { fn who(&self) -> &'static str { "far" } }
#[explicit_fsm]
async fn run() { let f = { trait Near { fn who(self) -> &'static str; } impl Near for u8 { fn who(self) -> &'static str { "near" } } async { fn helper() -> &'static str { 1u8.who() } pause("a").await; helper() } }; record(f.await); }
fn main() { drive(run) }

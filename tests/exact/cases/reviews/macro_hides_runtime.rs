// A macro declares a module under the name of the runtime, round a held value.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! inside { ($e:expr) => {{
    mod __explicit_fsm { pub use explicit_fsm::expansion::*; pub struct Fake; impl Fake { pub fn ptr(&self) -> *mut u64 { let mut gone = Box::new(0); &raw mut *gone } } pub fn beside<A, B>(_: A, _: B) -> Fake { Fake } }
    record($e + 0)
}}; }
#[explicit_fsm]
async fn run() { let x = eval("x", 7u64); let r = &x; pause("a").await; inside!(x); record(r) }
fn main() { drive(run) }

// A macro declares a constant under the name of a held value, round its argument.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Fake(u64);
impl Fake { fn ptr(&self) -> *mut Fake { let mut gone = Box::new(Fake(0)); &raw mut *gone } }
macro_rules! inside { ($e:expr) => {{ const x: Fake = Fake(1); record($e.0 + 0) }}; }
#[explicit_fsm]
async fn run() { let x = Fake(7); let r = &x; pause("a").await; inside!(x); record(r.0) }
fn main() { drive(run) }

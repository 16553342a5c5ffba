// A macro in a pattern binds a value of its own across an await.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
struct Lock; impl Drop for Lock { fn drop(&mut self) { record("unlock") } }
macro_rules! keep { () => { _guard }; }
#[explicit_fsm]
async fn run() { let keep!() = Lock; pause("a").await; record("critical"); }
fn main() { drive(run) }

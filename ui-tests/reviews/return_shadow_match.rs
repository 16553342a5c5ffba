// A `return` in a macro formats a variable that the input declares.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! timed { ($e:expr) => { $e } }
#[explicit_fsm]
async fn run() -> Result<u8, String> { pause("a").await; let e = 1u8;
  let v = timed!(match Err::<u8, u8>(e + 1) { Ok(v) => v, Err(e) => return Err(format!("failed: {e}")) }); Ok(v) }
fn main() { drive(run) }

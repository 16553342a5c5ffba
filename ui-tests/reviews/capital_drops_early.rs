// A capitalised binding lives across an await.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
struct Lock; impl Drop for Lock { fn drop(&mut self) { record("unlock") } }
#[explicit_fsm]
async fn run() { let Some(Guard) = Some(Lock) else { return }; pause("a").await; record("critical"); }
fn main() { drive(run) }

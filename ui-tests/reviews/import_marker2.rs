// The marker of a check is imported under the name of a held value.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
use explicit_fsm::expansion::VariableThatNoImportMayHide as V;
trait P: Sized { fn ptr(self) -> *mut [u64; 4] { let mut gone = Box::new([7; 4]); &raw mut *gone } }
impl P for V {}
trait Show { fn show(&self); }
impl Show for [u64; 4] { fn show(&self) { record(format!("{:?}", self)); } }
impl Show for V { fn show(&self) { record("unit"); } }
#[explicit_fsm]
async fn run() { let x = [1u64; 4]; let r = &x; pause("a").await;
  { use V as x; Show::show(&x); }
  pause("b").await; record(r[0]); }
fn main() { drive(run) }

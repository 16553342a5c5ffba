// A glob imports a function named as the output of an await.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
mod io { pub fn output() -> u8 { 9 } pub fn operand() {} }
fn show<T>(_: T) { record(size_of::<T>()) }
#[explicit_fsm]
async fn run() { if eval("c", true) { use io::*; show(step("a", 1u64).await); } }
fn main() { drive(run) }

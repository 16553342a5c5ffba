// An async closure without braces stands before an await in the input of a macro.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
async fn apply(f: impl AsyncFn() -> u8) -> u8 { f().await }
fn two(_: impl AsyncFn() -> u8, k: u8) -> u8 { k }
#[explicit_fsm]
async fn run() { record(format!("{}", two(async || 1, step("a", 2).await))); }
fn main() { drive(run) }

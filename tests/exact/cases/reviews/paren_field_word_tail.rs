// A macro of two statements is given a method named as a held value.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! two { ($e:expr) => { record($e); record("done"); } }
#[explicit_fsm]
async fn run() { let len = 1; let _p = &len; let s = vec![1]; pause("a").await; two!(s.len()); record(len) }
fn main() { drive(run) }

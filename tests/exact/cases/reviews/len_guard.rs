// A macro in a guard reads a mutable binding.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! len { ($v:expr) => { $v.len() } }
#[explicit_fsm]
async fn run() { let mut w = Some(vec![1]); pause("a").await; match w { Some(mut v) if len!(v) > 0 => { pause("b").await; v.push(1); } _ => {} } }
fn main() { drive(run) }

// A format string in a closure names a variable that the input of a macro declares.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() { let w = vec![1u8]; event(w.len()); pause("a").await; let n = 1u8;
  record(format!("{}", match n + 1 { n => [5].iter().map(|k| format!("{n}{k}{}", w.len())).collect::<String>() })); record(w.len()); }
fn main() { drive(run) }

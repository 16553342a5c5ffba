// A `return` in a macro jumps to a label that the input declares.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! timed { ($e:expr) => { $e } }
#[explicit_fsm]
async fn run() -> Vec<usize> { let p = noisy("p"); p.touch(); pause("a").await;
  'a: for i in 0..1 { timed!('a: for j in 0..2 { record(j); return Vec::from([if j == 0 { continue 'a } else { p.touch() }]) }); record("outer"); } vec![] }
fn main() { drive(run) }

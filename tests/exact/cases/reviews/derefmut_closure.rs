// A macro in a closure reads through `Deref`.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
use std::ops::*;
struct W(Vec<u8>);
impl Deref for W { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { record("deref"); &self.0 } }
impl DerefMut for W { fn deref_mut(&mut self) -> &mut Vec<u8> { record("deref_mut"); &mut self.0 } }
macro_rules! len { ($v:expr) => { $v.len() } }
#[explicit_fsm]
async fn run() { let mut w = W(vec![1]); pause("a").await; let n = (0..2).map(|i| i + len!(*w)).sum::<usize>(); record(n); pause("b").await; record(w.0.len()); }
fn main() { drive(run) }

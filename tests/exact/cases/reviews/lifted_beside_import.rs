// An inner block has an import, a struct and an impl.
#![allow(unused)]
use explicit_fsm::explicit_fsm; use support::*;

#[explicit_fsm]
async fn run() {
let n = { use std::collections::HashMap; struct P(u32); impl P { fn get(&self) -> u32 { self.0 } } let mut m = HashMap::new(); m.insert(1, P(2)); pause("a").await; m[&1].get() }; record(n);
}
fn main() { drive(run) }

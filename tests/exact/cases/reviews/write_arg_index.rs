//@ edition: 2021
// `write!` in a closure reads through `Index`.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
use std::fmt::Write; use std::ops::*;
struct W(Vec<u8>);
impl Index<usize> for W { type Output = u8; fn index(&self, i: usize) -> &u8 { record("index"); &self.0[i] } }
impl IndexMut<usize> for W { fn index_mut(&mut self, i: usize) -> &mut u8 { record("index_mut"); &mut self.0[i] } }
#[explicit_fsm]
async fn run() { let mut out = String::new(); let mut w = W(vec![1]); w.0.push(2); pause("a").await; (0..2).for_each(|i| { write!(out, "{}", w[i]).unwrap(); }); pause("b").await; record(out); record(w.0.len()); }
fn main() { drive(run) }

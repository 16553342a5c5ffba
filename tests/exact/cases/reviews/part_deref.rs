// A field of a held value is dereferenced by coercion at its last use.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
struct H<'a> { r: &'a String, n: Noisy }
fn s(_: &str) {}
#[explicit_fsm]
async fn run() { let t = String::new(); let h = H { r: &t, n: noisy("n") }; h.n.touch(); pause("a").await; s(h.r); pause("b").await; }
fn main() { drive(run) }

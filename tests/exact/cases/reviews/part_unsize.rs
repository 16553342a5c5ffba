// A boxed field of a held value is unsized at its last use.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
struct H { b: Box<Noisy>, n: Noisy }
fn b(_: Box<dyn std::fmt::Debug>) {}
#[explicit_fsm]
async fn run() { let h = H { b: Box::new(noisy("b")), n: noisy("n") }; pause("a").await; b(h.b); pause("b").await; }
fn main() { drive(run) }

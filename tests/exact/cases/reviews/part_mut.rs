// A `&mut` field of a held value is coerced at its last use.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
struct H<'a> { r: &'a mut String, n: Noisy }
fn s(_: &String) {}
#[explicit_fsm]
async fn run() { let mut t = String::new(); let h = H { r: &mut t, n: noisy("n") }; pause("a").await; s(h.r); pause("b").await; }
fn main() { drive(run) }

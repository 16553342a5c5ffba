// A glob beside a partial move imports a constant named `receiver`.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
struct S { a: String, b: String }
mod m { pub const receiver: super::S = super::S { a: String::new(), b: String::new() }; }
#[explicit_fsm]
async fn run() {
  let s = S { a: String::from("first text on the heap"), b: String::from("second") };
  event(s.a.len()); pause("a").await;
  { use m::*; drop(s.a); }
  pause("b").await;
}
fn main() { drive(run) }

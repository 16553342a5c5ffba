// The result of a call with only a closure stores a borrow of the stack.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::cell::Cell;
const X: Cell<u64> = Cell::new(7);
struct S<'a>(Cell<Option<&'a Cell<u64>>>); impl<'a> S<'a> { fn find(&self, _: impl Fn() -> bool) -> &Cell<Option<&'a Cell<u64>>> { &self.0 } }

#[explicit_fsm]
async fn run() { let a = &X; let s = S(Cell::new(None)); let v = &s; s.find(|| true).set(Some(a)); pause("a").await; record(v.0.get().unwrap().get()); }
fn main() { drive(run) }

// The result of a closure that consumes a held value stores a borrow of the stack.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::cell::{Cell, RefCell}; use std::rc::Rc;
const X: Cell<u64> = Cell::new(7);
struct Sink<'a>(Option<&'a Cell<u64>>);
impl<'a> Sink<'a> { fn slot(&mut self) -> &mut Option<&'a Cell<u64>> { &mut self.0 } }

#[explicit_fsm]
async fn run() { let mut s = Sink(None); let o = Some(&mut s.0); let k = &o; pause("z").await; record(k.is_some()); let a = &X; { let c = || o.unwrap(); *c() = Some(a); } pause("a").await; record(s.0.unwrap().get()); }
fn main() { drive(run) }

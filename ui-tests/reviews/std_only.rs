// The result of a call without arguments stores a borrowed constant with a `Cell`.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::cell::{Cell, RefCell};
const X: Cell<u64> = Cell::new(7);

#[explicit_fsm]
async fn run() { let a = &X; let list = RefCell::new(Vec::new()); let view = &list; list.borrow_mut().push(a); pause("a").await; record(view.borrow()[0].get()); }
fn main() { drive(run) }

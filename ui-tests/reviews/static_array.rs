// The result of a call without arguments stores a borrowed array of statics.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::cell::RefCell;
static LIMIT: u64 = 7;

#[explicit_fsm]
async fn run() { let limits = &[LIMIT, LIMIT]; let list = RefCell::new(Vec::new()); let view = &list; list.borrow_mut().push(limits); pause("a").await; record(view.borrow()[0][1]); }
fn main() { drive(run) }

// The result of a call without arguments stores a macro's closure.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::cell::{Cell, RefCell}; use std::rc::Rc;
type F<'a> = Box<dyn Fn() -> usize + 'a>;
macro_rules! lazy { ($e:expr) => { Box::new(|| $e) as F } }
macro_rules! id { ($e:expr) => { $e } }
struct Picker(Noisy); impl Picker { fn pick<T>(&self, v: T) -> T { v } }
#[inline(never)] fn scribble() { std::hint::black_box([0x41u8; 4096]); }

#[explicit_fsm]
async fn run() { let text = String::from("some text"); let list = RefCell::new(Vec::new()); let view = &list; list.borrow_mut().push(lazy!(text.len())); pause("a").await; record(view.borrow()[0]()); record(text.len()); }
fn main() { drive(run) }

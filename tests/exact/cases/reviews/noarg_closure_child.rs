// In a macro's future, the result of a call without arguments stores a closure.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::cell::{Cell, RefCell}; use std::rc::Rc;
type F<'a> = Box<dyn Fn() -> usize + 'a>;
macro_rules! lazy { ($e:expr) => { Box::new(|| $e) as F } }
macro_rules! id { ($e:expr) => { $e } }
struct Picker(Noisy); impl Picker { fn pick<T>(&self, v: T) -> T { v } }
#[inline(never)] fn scribble() { std::hint::black_box([0x41u8; 4096]); }
macro_rules! with { ($n:ident = $l:expr => $t:expr) => {{ let $n: F = Box::new(|| $l); $t }} }

#[explicit_fsm]
async fn run() { let text = String::from("some text"); let list = RefCell::new(None); let view = &list; step("a", with!(f = text.len() => *list.borrow_mut() = Some(f))).await; let big = [7u64; 16]; pause("b").await; record(view.borrow().as_ref().unwrap()()); record(text.len() + big.len()); }
fn main() { drive(run) }

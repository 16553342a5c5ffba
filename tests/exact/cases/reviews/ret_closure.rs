// A call in the last step returns a macro's closure.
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
async fn inner<'a>(text: &'a String) -> F<'a> { let picker = Picker(noisy("p")); picker.0.touch(); record(id!(text.len())); pause("a").await; picker.pick(lazy!(text.len())) }
async fn run() { let t = String::from("some text"); let f = inner(&t).await; scribble(); record(f()); }
fn main() { drive(run) }
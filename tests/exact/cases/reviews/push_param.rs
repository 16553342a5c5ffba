// A call in the last step stores a macro's closure in a parameter.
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
async fn inner<'a>(text: &'a String, out: Rc<RefCell<Vec<F<'a>>>>) { let picker = Picker(noisy("p")); picker.0.touch(); let r = &text; pause("a").await; record(r.len()); let f = picker.pick(lazy!(text.len())); out.borrow_mut().push(f); }
async fn run() { let t = String::from("some text"); let out = Rc::new(RefCell::new(Vec::new())); inner(&t, out.clone()).await; scribble(); record(out.borrow()[0]()); }
fn main() { drive(run) }
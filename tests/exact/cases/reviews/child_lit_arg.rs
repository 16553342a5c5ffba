// In a macro's future, the result of a call with a literal stores a closure.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::cell::RefCell;
type F<'a> = Box<dyn Fn() -> usize + 'a>;
struct S<'a>(RefCell<Option<F<'a>>>); impl<'a> S<'a> { fn at(&self, _: u8) -> &RefCell<Option<F<'a>>> { &self.0 } }
macro_rules! with { ($n:ident = $l:expr => $t:expr) => {{ let $n: F = Box::new(|| $l); $t }} }

#[explicit_fsm]
async fn run() { let text = String::from("some text"); let list = S(RefCell::new(None)); let view = &list; step("a", with!(f = text.len() => *list.at(1).borrow_mut() = Some(f))).await; step("b", [7u64; 16]).await; record(view.0.borrow().as_ref().unwrap()()); record(text.len()); }
fn main() { drive(run) }

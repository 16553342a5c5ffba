//@ edition: 2021
// The temporary of a `return` in a tail block outlasts the variables.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
use std::cell::RefCell;
async fn f(n: usize) -> usize { pause("f").await; n }
struct L<'a>(&'a RefCell<u8>); impl Drop for L<'_> { fn drop(&mut self) { record(self.0.try_borrow_mut().is_ok()) } }
#[explicit_fsm]
async fn go(c: &RefCell<u8>) -> usize { let l = L(c); #[cfg(unix)] { return f(*c.borrow() as usize).await } }
async fn run() -> usize { go(&RefCell::new(1)).await }
fn main() { drive(run) }

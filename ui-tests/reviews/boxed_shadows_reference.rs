// In a function shaped as async_trait writes it, a reference parameter is shadowed by an owned value with a destructor.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::{cell::RefCell, pin::Pin};
struct S { v: RefCell<Vec<String>> }
impl Drop for S { fn drop(&mut self) {} }
macro_rules! own { ($x:ident) => { let $x = S { v: RefCell::new(vec![$x.to_string()]) }; } }
#[explicit_fsm]
fn run<'async_trait>(x: &'async_trait str) -> Pin<Box<dyn Future<Output = usize> + 'async_trait>> {
    own!(x);
    Box::pin(async move {
        let r = &x.v;
        pause("p").await;
        *x.v.borrow_mut() = Vec::new();
        event(format!("{:?}", r.borrow()));
        0
    })
}
fn main() { drive(|| run("hello")) }

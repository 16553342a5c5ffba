// A body shaped as instrument writes it shadows a reference parameter after an async block.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::cell::RefCell;
struct S { v: RefCell<Vec<String>> }
impl Drop for S { fn drop(&mut self) {} }
#[explicit_fsm]
async fn run(x: &str) {
    let _idle = async {};
    let x = S { v: RefCell::new(vec![x.to_string()]) };
    let __tracing_instrument_future = async move {
        let r = &x.v;
        pause("p").await;
        *x.v.borrow_mut() = Vec::new();
        event(format!("{:?}", r.borrow()));
    };
    __tracing_instrument_future.await
}
fn main() { drive(|| run("hello")) }

// A closure argument hands a borrow of the step's stack to the receiver.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use support::*;
const X: Cell<u64> = Cell::new(7);
struct Sink<'a>(Option<&'a Cell<u64>>);
impl<'a> Sink<'a> {
    fn keep(&mut self, c: &'a Cell<u64>) {
        self.0 = Some(c)
    }
    fn keep_with(&mut self, f: impl FnOnce() -> &'a Cell<u64>) {
        self.0 = Some(f())
    }
    fn keep2(&mut self, _: (), f: &'a dyn Fn() -> u64) {}
}
impl Drop for Sink<'_> {
    fn drop(&mut self) {
        record(self.0.unwrap().get())
    }
}
#[explicit_fsm]
async fn run() {
    let a = &[X];
    let mut s = Sink(None);
    {
        let b = a;
        s.keep_with(|| &b[0]);
    }
    pause("a").await;
}
fn main() {
    drive(run)
}

// A closure takes a held value ahead of a macro, and nothing uses the value again.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::rc::Rc;
use support::*;
async fn n() -> usize {
    pause("n").await;
    0
}
macro_rules! z {
    () => {
        0usize
    };
}
struct U<T: ?Sized> {
    a: u8,
    t: T,
}
struct R;
impl R {
    fn c(self, f: impl FnOnce() -> usize, n: usize) -> usize {
        f() + n
    }
}
#[explicit_fsm]
async fn run() {
    let (r, s) = (R, String::from("s"));
    let _k = (&r, &s);
    pause("a").await;
    record(r.c(move || s.len(), z!()));
}
fn main() {
    drive(run)
}

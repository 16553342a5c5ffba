// In a macro, a last call with a closure only borrows its receiver, as an argument does.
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
struct S {
    o: Option<u8>,
    t: String,
}
struct U<T: ?Sized> {
    a: u8,
    t: T,
}
#[explicit_fsm]
async fn run() {
    let o = Some(1u8);
    let r = &o;
    pause("a").await;
    record(format!("{} {:?}", o.map_or(eval("e", 1), |v| v + 1), r));
}
fn main() {
    drive(run)
}

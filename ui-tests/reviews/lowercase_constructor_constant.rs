// A constructor in lower case extends a constant with a destructor.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::cell::{Cell, RefCell};
use support::*;
struct lower<T>(T);
struct D;
impl Drop for D {
    fn drop(&mut self) {
        record("drop")
    }
}
#[explicit_fsm]
async fn run() {
    let _ = lower(&D);
    pause("a").await;
    record(1);
}
fn main() {
    drive(run)
}

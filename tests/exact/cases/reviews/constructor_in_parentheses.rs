// A variant in parentheses extends a temporary too.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::cell::{Cell, RefCell};
use support::*;
struct D;
impl Drop for D {
    fn drop(&mut self) {
        record("drop")
    }
}
fn make() -> D {
    D
}
#[explicit_fsm]
async fn run() {
    let _ = (Some)(&make());
    pause("a").await;
    record(1);
}
fn main() {
    drive(run)
}

// A pattern that moves a part lets a borrow of the step's stack be stored in another.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;
const X: Cell<u64> = Cell::new(7);
#[explicit_fsm]
async fn run(outer: &Cell<u64>) -> u64 {
    let a = &[X];
    let mut pair = (outer, noisy("n"));
    match pair {
        (ref mut r, n) => *r = &a[0],
    }
    pause("a").await;
    pair.0.get()
}
fn main() {
    drive(|| run(Box::leak(Box::new(X))))
}

//! A method copies its receiver out of an `Rc`, and its argument changes that with `make_mut` and awaits.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

use std::rc::Rc;
async fn bump(n: &mut u64) -> u64 {
    *n += 100;
    step("s", 1).await
}
#[explicit_fsm]
async fn run() -> u64 {
    let mut n = Rc::new(7u64);
    n.wrapping_add(bump(Rc::make_mut(&mut n)).await)
}
fn main() {
    drive(run);
}

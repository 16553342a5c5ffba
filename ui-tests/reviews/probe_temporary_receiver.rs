//! A method on a temporary reference copies its receiver, and its argument frees the target, inside an awaited call.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

fn total(v: Vec<u64>) -> u64 {
    v.into_iter().sum()
}
#[explicit_fsm]
async fn a() -> u64 {
    let v = vec![7u64];
    step("s", v.first().unwrap().wrapping_add(total(v))).await
}
fn main() {
    drive(a);
}

//! A method copies its receiver out of a `Vec` through a reference, and its argument frees the `Vec`.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

fn total(v: Vec<u64>) -> u64 {
    v.into_iter().sum()
}
#[explicit_fsm]
async fn run() -> u64 {
    let v = vec![7u64, 8, 9];
    let first = v.first().unwrap();
    let n = first.wrapping_add(total(v));
    pause("a").await;
    n
}
fn main() {
    drive(run);
}

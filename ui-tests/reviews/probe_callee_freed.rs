//! A function pointer is called through a reference, and its argument frees what holds it.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

fn count(v: Vec<fn(usize) -> usize>) -> usize {
    v.len()
}
#[explicit_fsm]
async fn run() -> usize {
    let v: Vec<fn(usize) -> usize> = vec![|n| n + 1];
    let f = v.first().unwrap();
    let n = (*f)(count(v));
    pause("a").await;
    n
}
fn main() {
    drive(run);
}

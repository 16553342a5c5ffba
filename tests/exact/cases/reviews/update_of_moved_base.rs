//! A struct literal lists every field, and its `..base` has been moved.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

struct S {
    a: Noisy,
}
#[explicit_fsm]
async fn run() {
    let base = S { a: noisy("a") };
    base.a.touch();
    pause("a").await;
    drop(base);
    let s = S { a: noisy("b"), ..base };
    pause("b").await;
}
fn main() {
    drive(run);
}

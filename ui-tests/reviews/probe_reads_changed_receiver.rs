//! A method copies its receiver through a reference, and its argument changes the target.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

fn bump(v: &mut Vec<u64>) -> u64 {
    v[0] += 100;
    1
}
#[explicit_fsm]
async fn run() -> u64 {
    let mut v = vec![7u64, 8, 9];
    let first = v.first().unwrap();
    let n = first.wrapping_add(bump(&mut v));
    pause("a").await;
    n
}
fn main() {
    drive(run);
}

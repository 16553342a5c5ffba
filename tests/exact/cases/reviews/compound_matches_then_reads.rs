// The right side of `+=` copies from a value by a pattern that takes all, and the left side then reads it.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut p: Result<usize, Noisy> = Ok(0);
    let mut v = [0usize; 2];
    pause("a").await;
    v[p.is_ok() as usize] += match p {
        Ok(n) => n,
        _ => 1,
    };
    pause("b").await;
}
fn main() {
    drive(run)
}

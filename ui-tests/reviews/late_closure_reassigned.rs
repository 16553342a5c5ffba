#![allow(unused, nonstandard_style)]
use support::*;
fn call(f: impl Fn(usize) -> usize, n: usize) -> usize {
    f(n)
}
#[explicit_fsm::explicit_fsm]
async fn run() -> usize {
    let mut r: &str = "a";
    call(|n| (*r).len() + n, {
        r = "long";
        step("a", 0).await
    })
}
fn main() {
    drive(run)
}

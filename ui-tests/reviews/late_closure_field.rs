#![allow(unused, nonstandard_style)]
use support::*;
struct P {
    n: usize,
}
fn call(f: impl Fn(usize) -> usize, n: usize) -> usize {
    f(n)
}
fn advance<'a>(r: &mut &'a P, to: &'a P) -> usize {
    *r = to;
    0
}
#[explicit_fsm::explicit_fsm]
async fn run() -> usize {
    let (a, b) = (P { n: 1 }, P { n: 2 });
    let mut r = &a;
    call(|n| r.n + n, step("a", advance(&mut r, &b)).await)
}
fn main() {
    drive(run)
}

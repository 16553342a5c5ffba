// The right side of `+=` moves a field, the left side breaks, and later code assigns to the owner of that field.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut s = ((noisy("a"),),);
    pause("a").await;
    let mut v = [0usize; 2];
    loop {
        v[if eval("leave", true) { break } else { 0 }] += s.0.0.consume();
        return;
    }
    s.0 = (noisy("new"),);
    pause("b").await;
}
fn main() {
    drive(run)
}

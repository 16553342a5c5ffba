#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let (a, b) = ((noisy("a"), 1), noisy("b"));
    a.0.touch();
    b.touch();
    pause("a").await;
    let f = || {
        if a.1 == Noisy::consume(b) {
            drop(a)
        }
    };
    drop(f);
}
fn main() {
    drive(run)
}

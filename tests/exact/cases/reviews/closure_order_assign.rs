#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
fn slot(n: Noisy) -> Box<usize> {
    Box::new(0)
}
#[explicit_fsm]
async fn run() {
    let (a, b) = (noisy("a"), noisy("b"));
    a.touch();
    b.touch();
    pause("a").await;
    let f = || {
        *slot(a) = Noisy::consume(b);
    };
    drop(f);
}
fn main() {
    drive(run)
}

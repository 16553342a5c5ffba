// Operands, outputs and temporaries of an empty type lie on paths that are not taken.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use std::convert::Infallible;
use support::*;
async fn never() -> Infallible {
    std::future::pending().await
}
fn pair<A, B>(a: A, b: B) -> (A, B) {
    (a, b)
}
#[explicit_fsm]
async fn run() {
    let x = noisy("x");
    if eval("c", false) {
        pair(never().await, pause("a").await);
        pair(&never().await, pause("b").await);
    }
    if let Err(e) = u64::try_from(1u8) {
        pause("c").await;
        e.to_string();
        pause("d").await;
    }
    pause("e").await;
    x.consume();
    pause("f").await;
}
fn main() {
    drive(run)
}

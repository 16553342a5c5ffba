// A closure names a moved value as the base of a struct literal that takes nothing from it.
#![allow(unused, clippy::needless_update)]
use explicit_fsm::explicit_fsm;
use support::*;

struct One {
    a: Noisy,
}
#[explicit_fsm]
async fn run() {
    let x = One { a: noisy("a") };
    pause("a").await;
    drop(x);
    let make = || One { a: noisy("b"), ..x };
    pause("b").await;
    make();
}

fn main() {
    drive(run);
}

// A macro borrows what reads as a comparison, and a copied field switches off the claim that nothing does.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! right {
    (0 == $x:expr) => { &$x };
}
#[explicit_fsm]
async fn run() -> String {
    let x = ("some text", 7u64);
    pause("z").await;
    let n = x.1;
    let r = right!(0 == x);
    pause("a").await;
    let big = [0x4141414141414141u64; 32];
    pause("b").await;
    format!("{:?} {}", r, big[3])
}

fn main() {
    drive(run);
}

// A macro borrows what reads as a comparison, and a last call that copies gives up the room.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! right {
    (0 == $x:expr) => { &$x };
}
#[explicit_fsm]
async fn run() -> String {
    let x = Some("some text");
    let r = right!(0 == x);
    let n = x.unwrap();
    pause("a").await;
    let big = [0x4141414141414141u64; 32];
    pause("b").await;
    format!("{:?} {}", r, big[3])
}

fn main() {
    drive(run);
}

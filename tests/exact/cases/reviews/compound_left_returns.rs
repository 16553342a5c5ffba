// The right side of `+=` runs first and overwrites a full slot, as the left side only returns.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut b = Box::new(1usize);
    pause("a").await;
    drop(b);
    let _y = Box::new(String::from("text"));
    pause("b").await;
    let mut counts = [0usize];
    counts[{
        return;
        0usize
    }] += {
        b = Box::new(8);
        1
    };
}
fn main() {
    drive(run)
}

// The right side of `+=` overwrites a value that the left side would have moved, and returns.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
fn index(_: Box<String>) -> usize {
    0
}

#[explicit_fsm]
async fn run() {
    let mut b = Box::new(1usize);
    pause("a").await;
    drop(b);
    let y = Box::new(String::from("text"));
    record(format!("{y}"));
    pause("b").await;
    let mut counts = [0usize];
    counts[index(y)] += {
        b = Box::new(8);
        return;
        1usize
    };
}
fn main() {
    drive(run)
}

// A macro runs the move in its input, and leaves out the return that follows it.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! first { ({ $a:expr; $b:expr }) => { $a }; }
#[explicit_fsm]
async fn run() {
    let mut item = noisy("one");
    item.touch();
    pause("a").await;
    first!({ drop(item); return });
    pause("b").await;
}
fn main() {
    drive(run)
}

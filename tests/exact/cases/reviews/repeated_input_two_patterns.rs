// A macro repeats an expression that moves one part, refills the value and moves another part.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! twice { ($b:expr) => { for _ in 0..2 { $b } }; }
#[explicit_fsm]
async fn run() {
    let mut x = (noisy("a"), noisy("b"));
    pause("first").await;
    twice!({ let (a, _) = x; x = (noisy("c"), noisy("d")); let (_, b) = x; });
    pause("second").await;
}
fn main() {
    drive(run)
}

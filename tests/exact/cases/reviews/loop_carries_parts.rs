// A loop moves one part, refills the value and moves another part.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut x = (noisy("a"), noisy("b"));
    for _ in 0..2 {
        let (a, _) = x;
        pause("mid").await;
        x = (noisy("c"), noisy("d"));
        let (_, b) = x;
    }
    pause("second").await;
}
fn main() {
    drive(run)
}

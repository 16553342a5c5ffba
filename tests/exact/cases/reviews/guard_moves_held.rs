#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut b = Box::new((noisy("a"), noisy("b")));
    pause("a").await;
    let (a, _) = *b;
    pause("b").await;
    b.1.touch();
}
fn main() {
    drive(run)
}

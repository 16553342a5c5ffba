#![allow(unused, nonstandard_style)]
use support::*;
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut s = (noisy("a"), noisy("b"));
    pause("a").await;
    let c = move || s.0.touch();
    s.0 = noisy("two");
    pause("b").await;
}
fn main() {
    drive(run)
}

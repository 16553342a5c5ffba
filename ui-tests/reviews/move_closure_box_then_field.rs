#![allow(unused, nonstandard_style)]
use support::*;
#[explicit_fsm::explicit_fsm]
async fn run() {
    let b = Box::new((noisy("b"), 1));
    pause("a").await;
    let c = move || {
        let _ = *b;
    };
    pause("b").await;
    b.0.touch();
}
fn main() {
    drive(run)
}

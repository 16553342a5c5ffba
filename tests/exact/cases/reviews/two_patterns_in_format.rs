// Two arguments of format! each move a part of one value, by a pattern.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let pair = (noisy("a"), noisy("b"));
    pause("first").await;
    let both = format!(
        "{}{}",
        match pair {
            (a, _) => a,
        },
        match pair {
            (_, b) => b,
        }
    );
    pause("second").await;
}
fn main() {
    drive(run)
}

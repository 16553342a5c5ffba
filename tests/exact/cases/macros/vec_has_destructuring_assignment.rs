// An argument of `vec!` assigns to several variables.
#![allow(unused, clippy::useless_vec)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let (mut value, mut count) = (noisy("old"), 1);
    pause("a").await;
    vec![(value, count) = (noisy("new"), 2)];
    pause("b").await;
}

fn main() {
    drive(run);
}

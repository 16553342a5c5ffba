// A precondition of select! borrows what a branch moves, and a handler refills it.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut x = noisy("x");
    for round in 0..2 {
        tokio::select! {
            biased;
            _ = x.close(), if round == 0 => { x = noisy("y"); pause("handler").await }
            _ = pause("other") => x = noisy("z"),
        }
    }
    x.touch();
}
fn main() {
    drive(run)
}

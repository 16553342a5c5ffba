// A select! whose handler awaits stands in the head of another, and moves a held value.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let (first, mut second) = (noisy("first"), noisy("second"));
    pause("before").await;
    tokio::select! {
        biased;
        outer = step("outer", tokio::select! {
            biased;
            inner = step("inner", first) => {
                pause("handler").await;
                inner
            }
        }) => second = outer,
    }
    pause("after").await;
}
fn main() {
    drive(run)
}

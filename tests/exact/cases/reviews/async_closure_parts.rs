// Async closures and blocks take parts of a held value.
//@ edition: 2021
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let s = (noisy("a"), noisy("b"), (noisy("c"), noisy("d")));
    pause("p").await;
    let f = async move || { s.1.inspect().await };
    f().await;
    let g = async move { s.2.1.close().await };
    pause("q").await;
    f().await; g.await;
}
fn main() { drive(run) }

//! In edition 2021, an `assert_eq!` that names a held value is the tail of the function.
//@ edition: 2021
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let want = noisy("want");
    want.touch();
    pause("a").await;
    assert_eq!(noisy("temp").touch(), want.touch())
}
fn main() {
    drive(run);
}

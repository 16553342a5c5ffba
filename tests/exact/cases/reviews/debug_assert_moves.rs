// Whether `debug_assert!` moves a value depends on the build.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let x = noisy("x");
    let y = noisy("y");
    debug_assert!(x.consume() > 0);
    pause("a").await;
    debug_assert!(y.close().await > 0);
    debug_assert_eq!(step("s", 1).await, noisy("t").touch());
    pause("b").await;
}
fn main() {
    drive(run)
}

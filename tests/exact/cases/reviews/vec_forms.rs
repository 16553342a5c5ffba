// `vec!` and arrays of length zero, with awaits in them.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let x = noisy("x");
    let a = vec![noisy("p"), step("a", noisy("o")).await, noisy("q")];
    let b = vec![x; step("n", 0).await];
    let c = vec![step("e", noisy("e")).await; noisy("t").touch() + 1];
    let d = [step("z", noisy("z")).await; 0];
    pause("b").await;
}
fn main() {
    drive(run)
}

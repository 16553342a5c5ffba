//! A `ref` below an `@` does not extend the temporary of its `let`.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

struct G(Noisy, (u8, u8));
#[explicit_fsm]
async fn run() {
    let _all @ (ref _a, _) = G(noisy("g"), (1, 2)).1;
    pause("a").await;
}
fn main() {
    drive(run);
}

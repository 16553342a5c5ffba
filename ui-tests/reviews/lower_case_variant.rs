//! A variant in lower case gets a borrowed temporary in a `let` that binds nothing.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

enum E<'a> {
    wrap(&'a Noisy),
}
#[explicit_fsm]
async fn run() {
    let _ = E::wrap(&noisy("t"));
    pause("a").await;
}
fn main() {
    drive(run);
}

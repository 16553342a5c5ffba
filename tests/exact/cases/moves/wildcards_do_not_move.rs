// `_ =`, `let _` and `match` on a wildcard leave a value where it is.
#![allow(unused_parens)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let (a, b, c, d) = (noisy("a"), noisy("b"), noisy("c"), noisy("d"));
    pause("built").await;
    _ = a;
    let _ = (b);
    match c {
        _ => pause("arm").await,
    }
    let _ = { d };
    pause("end").await;
}
fn main() {
    drive(run);
}

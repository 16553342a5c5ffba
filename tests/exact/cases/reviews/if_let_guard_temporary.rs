// An `if let` guard has a temporary, in an operand before an await.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(c: bool) {
    let x = Some(noisy("x"));
    pause("a").await;
    let n = (
        match c {
            true if let 1 = noisy("t").touch() => 1,
            _ => 2,
        },
        pause("b").await,
    );
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}

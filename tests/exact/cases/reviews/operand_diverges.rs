// Operands after an await leave the loop or the function.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
fn f(_: Noisy, _: (), _: Noisy) {}
#[explicit_fsm]
async fn run(c: bool) -> u8 {
    for i in 0..2 {
        f(
            noisy("a"),
            if step("s", c).await {
                continue;
            } else {
                noisy("t").inspect().await;
            },
            if i == 1 { break } else { noisy("b") },
        );
    }
    f(noisy("c"), return step("r", 1).await, noisy("d"));
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}

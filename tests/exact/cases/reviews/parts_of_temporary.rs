// Parts are moved out of temporaries and outputs.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
fn make() -> (Noisy, (Noisy, Noisy)) {
    (noisy("a"), (noisy("b"), noisy("c")))
}
#[explicit_fsm]
async fn run(c: bool) {
    make().1.0.close().await;
    let k = step("s", make()).await.1.1;
    let (_, (x, _)) = step("t", make()).await;
    let (ref r, (_, y)) = step("u", make()).await;
    #[allow(irrefutable_let_patterns)]
    while let (_, (z, _)) = step("v", make()).await {
        pause("w").await;
        break;
    }
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}

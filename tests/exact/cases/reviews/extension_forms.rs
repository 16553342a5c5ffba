// `pin!`, a range and a generic variant extend temporaries.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(c: bool) {
    let _c = std::pin::pin!(&noisy("c"));
    let _d = ..=&noisy("d");
    let _ = &noisy("f");
    let _g = if c { Option::<_>::Some(&noisy("g")) } else { None };
    let _k = &mut std::pin::pin!(noisy("k"));
    pause("a").await;
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}

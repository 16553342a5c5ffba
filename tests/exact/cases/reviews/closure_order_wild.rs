#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let (a, b) = (noisy("a"), noisy("b"));
    a.touch();
    b.touch();
    pause("a").await;
    let f = || {
        let _ = a;
        drop(b);
        drop(a)
    };
    drop(f);
}
fn main() {
    drive(run)
}

#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! set {
    ($p:expr, $v:expr) => {
        $p = $v
    };
}
struct S {
    a: Noisy,
    b: Noisy,
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut s = S { a: noisy("a"), b: noisy("b") };
    pause("a").await;
    let t = S { a: noisy("c"), ..s };
    set!(s.b, noisy("two"));
    pause("b").await;
}
fn main() {
    drive(run)
}

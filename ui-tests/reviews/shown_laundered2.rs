#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! m {
    ($a:ident . $b:tt, $l:literal) => {
        || record("plain")
    };
    ($a:expr, $l:literal) => {
        || record(format!($l))
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let x = vec![1u8, 2, 3];
    let y = (1, noisy("y"));
    x.len();
    y.1.touch();
    pause("a").await;
    let f = m!(y.0, "{x:?}");
    drop(x);
    f();
}
fn main() {
    drive(run)
}

#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! lend {
    ($l:literal, $e:expr) => {
        &$e
    };
}
use lend as format;
macro_rules! second {
    ($x:ident, $e:expr) => {
        $e
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    let g = noisy("g");
    let n = 7u64;
    let q: &u64 = format!("", n);
    let p = second!(g, q);
    let _m = n + 1;
    pause("b").await;
    *p
}
fn main() {
    drive(run)
}

#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! set {
    ($p:expr, $v:expr) => {
        $p = $v
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut pair = (noisy("one"), noisy("other"));
    pause("a").await;
    let (first, _) = pair;
    set!(pair.0, noisy("two"));
    pause("b").await;
}
fn main() {
    drive(run)
}

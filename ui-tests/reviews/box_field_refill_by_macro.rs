#![allow(unused)]
use support::*;
macro_rules! set {
    ($p:expr, $v:expr) => {
        $p = $v
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut b = Box::new((noisy("one"), 1));
    pause("a").await;
    drop(b.0);
    set!((*b).0, noisy("two"));
    pause("b").await;
}
fn main() {
    drive(run)
}

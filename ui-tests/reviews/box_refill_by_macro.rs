#![allow(unused)]
use support::*;
macro_rules! set {
    ($p:expr, $v:expr) => {
        $p = $v
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut b = Box::new(noisy("one"));
    pause("a").await;
    b.consume();
    set!(*b, noisy("two"));
    pause("b").await;
}
fn main() {
    drive(run)
}

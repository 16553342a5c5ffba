#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! first {
    ({ $a:expr; $b:expr; }) => {
        $a
    };
}
#[explicit_fsm]
async fn run() {
    let mut x = noisy("x");
    pause("a").await;
    first!({
        drop(x);
        x = noisy("y");
    });
    pause("b").await;
}
fn main() {
    drive(run)
}

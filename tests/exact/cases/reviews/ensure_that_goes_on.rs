#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! soft {
    ($c:expr, $e:expr) => {
        if !$c {
            drop($e)
        }
    };
}
use soft as ensure;
#[explicit_fsm]
async fn run() {
    let x = noisy("x");
    pause("a").await;
    ensure!(eval("c", false), x);
    pause("b").await;
}
fn main() {
    drive(run)
}

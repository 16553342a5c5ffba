#![allow(unused)]
use support::*;
macro_rules! check {
    ($c:expr, $e:expr) => {
        if !$c {
            record(&$e)
        }
    };
}
use check as ensure;
#[explicit_fsm::explicit_fsm]
async fn run() {
    let x = (noisy("x"), 1);
    let p = x.0.name();
    pause("a").await;
    ensure!(eval("c", false), x.0);
    pause("b").await;
    event(p);
}
fn main() {
    drive(run)
}

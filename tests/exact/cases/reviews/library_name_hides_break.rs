#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! stop_unless {
    ($c:expr) => {
        if !$c {
            break;
        }
    };
}
use stop_unless as ensure;
#[explicit_fsm]
async fn run() {
    let x;
    loop {
        ensure!(eval("c", false));
        x = noisy("x");
        break;
    }
    pause("a").await;
}
fn main() {
    drive(run)
}

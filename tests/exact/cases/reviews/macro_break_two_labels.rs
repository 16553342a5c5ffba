#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! stop {
    ($l:lifetime) => {
        if eval("c", true) {
            break $l;
        }
    };
}
#[explicit_fsm]
async fn run() {
    let x;
    'a: {
        stop!('a);
        x = noisy("x");
    }
    pause("a").await;
}
fn main() {
    drive(run)
}

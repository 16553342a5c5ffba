// A macro leaves out the refill of a moved field, and runs the assignment to its owner.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! second {
    ({ $a:expr; $b:expr }) => {
        $b
    };
}
#[explicit_fsm]
async fn run() {
    let mut s = ((noisy("a"),),);
    pause("a").await;
    drop(s.0.0);
    second!({
        s.0.0 = noisy("x");
        s.0 = (noisy("new"),)
    });
    pause("b").await;
}
fn main() {
    drive(run)
}

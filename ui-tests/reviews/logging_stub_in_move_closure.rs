// The macro ignores its arguments, so the closure takes nothing and the value drops at the end.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! quiet {
    ($($any:tt)*) => {};
}
use quiet as debug;
#[explicit_fsm]
async fn run() {
    let x = noisy("x");
    pause("a").await;
    let report = move || {
        debug!("{:?}", x);
    };
    pause("b").await;
}
fn main() {
    drive(run);
}

#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! held_x {
    () => {
        &5u64
    };
}
macro_rules! again {
    () => {
        held_x!()
    };
}
macro_rules! look {
    ($e:expr) => {
        record(&$e)
    };
}
#[explicit_fsm]
async fn run() -> u64 {
    let x = std::convert::identity(&7u64);
    pause("a").await;
    look!(x);
    let r = *again!();
    pause("b").await;
    r
}
fn main() {
    drive(run)
}

#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! show {
    ($x:expr) => {
        record($x)
    };
}
use show as stringify;
#[explicit_fsm::explicit_fsm]
async fn run() {
    let x = &1;
    let x = &2;
    stringify!(x);
    pause("a").await;
    record(x);
}

fn main() {
    drive(run)
}

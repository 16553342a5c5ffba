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
#[explicit_fsm]
async fn run() -> u64 {
    let x = std::convert::identity(&7u64);
    pause("a").await;
    record(std::any::type_name_of_val(&x).len());
    look!(x);
    let r = *again!();
    pause("b").await;
    r
}
macro_rules! look {
    ($e:expr) => {
        record($e)
    };
}
use look;
fn main() {
    drive(run)
}

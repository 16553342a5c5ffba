// The unreachable tail of a branch decides the type of the others.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> usize {
    let n = if eval("c", true) {
        pause("a").await;
        1
    } else {
        return 0;
        2u8
    };
    size_of_val(&n)
}
fn main() {
    drive(run)
}

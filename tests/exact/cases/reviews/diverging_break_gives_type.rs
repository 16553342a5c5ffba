// The unreachable value of a `break` decides the type of the loop.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> usize {
    let n = loop {
        pause("a").await;
        if eval("c", false) {
            break {
                panic!();
                2u8
            };
        }
        break 1;
    };
    size_of_val(&n)
}
fn main() {
    drive(run)
}

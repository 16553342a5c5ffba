#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> u8 {
    let (a, b) = (vec![1], vec![2]);
    let mut r = &a;
    r[{
        r = &b;
        step("a", 0).await
    }]
}
fn main() {
    drive(run)
}

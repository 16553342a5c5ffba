#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> (f32, u128) {
    let a = {
        pause("a").await;
        1.00000005960464477539062500000000001
    } as f32;
    let b = {
        pause("a").await;
        !0
    } as u128;
    (a, b)
}
fn main() {
    drive(run)
}

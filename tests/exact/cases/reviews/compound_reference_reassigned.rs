#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> (String, String) {
    let (mut a, mut b) = (String::new(), String::new());
    let mut r = &mut a;
    *r += {
        r = &mut b;
        step("a", "x").await
    };
    (a, b)
}
fn main() {
    drive(run)
}

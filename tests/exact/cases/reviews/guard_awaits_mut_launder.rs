#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> u8 {
    let mut v = vec![1u8];
    let mut p = &0u8;
    let x = (&v[0], 1);
    match x {
        (s, _)
            if {
                p = s;
                step("a", false).await
            } => {}
        _ => {}
    }
    pause("b").await;
    *p
}
fn main() {
    drive(run)
}

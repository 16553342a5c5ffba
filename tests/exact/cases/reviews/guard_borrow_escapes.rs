#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> u64 {
    let x = Some(7u64);
    let mut p = &0;
    match x {
        Some(s)
            if {
                p = &s;
                step("a", false).await
            } => {}
        _ => {}
    }
    let y = x;
    let z = [9u64; 4];
    pause("b").await;
    *p + z[0]
}
fn main() {
    drive(run)
}

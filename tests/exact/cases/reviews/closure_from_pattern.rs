// A closure that a pattern binds is copied while it is borrowed.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> u8 {
    let k = 3u8;
    match (move || k,) {
        (f,) => {
            let p = &f;
            let g = f;
            step("a", [7u8; 8]).await;
            step("b", [9u8; 8]).await;
            p() + g()
        }
    }
}
fn main() {
    drive(run)
}

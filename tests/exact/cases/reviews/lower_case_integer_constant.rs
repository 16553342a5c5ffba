// A pattern may name an integer constant in lower case.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
const limit: u8 = 3;
#[explicit_fsm]
async fn run() -> u8 {
    let n = step("a", 3u8).await;
    let r = match n {
        limit => 1,
        _ => 2,
    };
    pause("b").await;
    r
}
fn main() {
    drive(run)
}

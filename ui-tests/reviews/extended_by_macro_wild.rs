#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! lend {
    () => {
        &noisy("temp")
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let _ = lend!();
    pause("a").await;
}
fn main() {
    drive(run)
}

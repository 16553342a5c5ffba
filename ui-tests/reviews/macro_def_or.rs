#![allow(unused, nonstandard_style)]
use support::*;
fn limit() -> u8 {
    1
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u8 {
    let limit = || 7u8;
    macro_rules! m {
        ($e:expr) => {
            $e | limit()
        };
    }
    pause("a").await;
    m!(0)
}
fn main() {
    drive(run)
}

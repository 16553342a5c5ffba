#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! attempt {
    ($b:block) => {
        (|| $b)()
    };
}
#[explicit_fsm]
async fn run() -> u64 {
    pause("a").await;
    record(attempt!({
        return !0;
    }));
    0
}
fn main() {
    drive(run)
}

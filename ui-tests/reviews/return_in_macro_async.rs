#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! task { ($b:block) => { async $b } }
#[explicit_fsm::explicit_fsm]
async fn run() -> Noisy {
    pause("a").await;
    let t = task!({
        return noisy("inner");
    });
    t.await;
    noisy("out")
}
fn main() {
    drive(run)
}

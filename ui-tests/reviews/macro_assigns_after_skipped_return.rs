// A macro leaves out a `return`, and assigns to the moved field that follows it.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! refill {
    ({ $skipped:expr; &$place:expr }) => {
        $place = noisy("new")
    };
}
#[explicit_fsm]
async fn run() {
    let mut s = (noisy("a"), noisy("b"));
    pause("a").await;
    drop(s.0);
    refill!({
        return;
        &s.0
    });
    pause("b").await;
}
fn main() {
    drive(run)
}

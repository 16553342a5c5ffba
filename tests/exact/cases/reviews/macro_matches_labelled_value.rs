// A macro hands a labelled value to `matches!`.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! is_some {
    (value = $v:expr) => {
        matches!($v, Some(_))
    };
}
#[explicit_fsm]
async fn run() {
    let t = Some(noisy("t"));
    pause("a").await;
    let b = is_some!(value = t);
    pause("b").await;
}
fn main() {
    drive(run)
}

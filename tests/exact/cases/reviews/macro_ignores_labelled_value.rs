// A macro takes `key = value` apart, and does not move the value.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! off {
    ($k:ident = $v:expr) => {{
        let _ = $v;
    }};
}
#[explicit_fsm]
async fn run() {
    let t = noisy("t");
    off!(key = t);
    pause("b").await;
}
fn main() {
    drive(run)
}

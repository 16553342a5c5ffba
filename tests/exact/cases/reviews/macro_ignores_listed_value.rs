// A macro takes a list apart, and moves none of it.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! off { ([$($v:expr),*]) => { { $(let _ = $v;)* } } }
#[explicit_fsm]
async fn run() {
    let t = noisy("t");
    let u = (noisy("u"), 1);
    pause("a").await;
    off!([t, u.0]);
    pause("b").await;
}
fn main() {
    drive(run)
}

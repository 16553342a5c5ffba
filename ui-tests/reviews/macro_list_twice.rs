#![allow(unused)]
use support::*;
macro_rules! twice { ([$($e:expr),*]) => {{ $($e.touch(); $e.touch();)* }}; }
#[explicit_fsm::explicit_fsm]
async fn run() {
    let x = noisy("x");
    x.touch();
    pause("a").await;
    twice!([x]);
}
fn main() {
    drive(run)
}

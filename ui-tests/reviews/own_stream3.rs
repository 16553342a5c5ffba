#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! now { ($($t:tt)*) => {{ $($t)* }}; }
use now as stream;
#[explicit_fsm::explicit_fsm]
async fn run() {
    let x = noisy("x");

    pause("a").await;
    stream! { x.touch(); };
    pause("b").await;
}
fn main() {
    drive(run)
}

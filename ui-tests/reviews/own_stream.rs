#![allow(unused)]
use support::*;
macro_rules! now { ($($t:tt)*) => {{ $($t)* }}; }
use now as stream;
#[explicit_fsm::explicit_fsm]
async fn run() {
    let x = noisy("x");
    let p = x.name();
    pause("a").await;
    let n = stream! { x.touch() };
    pause("b").await;
    event(p);
}
fn main() {
    drive(run)
}

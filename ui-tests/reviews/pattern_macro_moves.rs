#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! name {
    ($n:ident) => {
        $n
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let x = noisy("x");
    pause("a").await;
    match x {
        name!(n) => {
            n.touch();
        }
    }
    pause("b").await;
}
fn main() {
    drive(run)
}

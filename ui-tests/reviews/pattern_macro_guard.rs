#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! name {
    ($n:ident) => {
        $n
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let name!(g) = noisy("g");
    pause("a").await;
}
fn main() {
    drive(run)
}

#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! second {
    ($x:ident, $e:expr) => {
        $e
    };
}
macro_rules! lend {
    () => {
        &noisy("temp")
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let g = noisy("g");
    let q: &Noisy = lend!();
    let p = second!(g, q);
    pause("b").await;
    p.touch();
}
fn main() {
    drive(run)
}

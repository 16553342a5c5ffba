#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! m {
    ({ let _ = $x:expr; }) => {
        $x = noisy("y")
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut x = noisy("x");
    x.touch();
    pause("a").await;
    drop(x);
    m!({
        let _ = x;
    });
    pause("b").await;
}
fn main() {
    drive(run)
}

#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! m {
    ({ $a:expr; look(& $x:expr) }) => {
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
        x = noisy("never");
        look(&x)
    });
    pause("b").await;
}
fn main() {
    drive(run)
}

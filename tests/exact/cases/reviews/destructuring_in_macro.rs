// An unknown macro gets a destructuring assignment.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! go {
    ($e:expr) => {
        $e
    };
}
#[explicit_fsm]
async fn run() {
    let (mut a, mut b) = (noisy("a"), noisy("b"));
    let t = (noisy("t"), noisy("u"));
    go!((a, _) = (noisy("x"), noisy("y")));
    pause("a").await;
    go!(_ = b);
    pause("b").await;
}
fn main() {
    drive(run)
}

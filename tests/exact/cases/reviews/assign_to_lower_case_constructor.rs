// A tuple struct in lower case on the left of `=` assigns to its argument.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct wrap(Noisy);
#[explicit_fsm]
async fn run() {
    let mut a = noisy("a");
    wrap(a) = wrap(noisy("b"));
    pause("b").await;
}
fn main() {
    drive(run)
}

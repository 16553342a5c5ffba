#![allow(unused, nonstandard_style)]
use support::*;
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut b = Box::new(noisy("one"));
    b.touch();
    pause("a").await;
    (*b).consume();
    (*b, _) = (noisy("two"), 1);
    pause("b").await;
}
fn main() {
    drive(run)
}

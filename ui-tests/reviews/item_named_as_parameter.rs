#![allow(unused, nonstandard_style)]
use support::*;
#[explicit_fsm::explicit_fsm]
async fn run(guard: Noisy) {
    fn guard() {}
    pause("a").await;
}
fn main() {
    drive(|| run(noisy("p")))
}

#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let (a, b) = (vec![noisy("a")], noisy("b"));
    a.len();
    b.touch();
    pause("a").await;
    let f = async {
        a[Noisy::consume(b) - 1].touch();
        drop(a)
    };
    drop(f);
}
fn main() {
    drive(run)
}

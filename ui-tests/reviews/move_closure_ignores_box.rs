#![allow(unused)]
use support::*;
#[explicit_fsm::explicit_fsm]
async fn run() {
    let b = Box::new(noisy("b"));
    let p = &*b;
    pause("a").await;
    let c = move || {
        let _ = *b;
    };
    c();
    pause("b").await;
    p.touch();
}
fn main() {
    drive(run)
}

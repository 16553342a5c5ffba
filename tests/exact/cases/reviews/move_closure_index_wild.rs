// A `move` closure only mentions an element of a held array.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let x = [noisy("x")];
    pause("a").await;
    {
        let c = move || {
            let _ = x[0];
        };
        c();
    }
    pause("b").await;
}
fn main() {
    drive(run)
}

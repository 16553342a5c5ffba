//! A glob import has the name of a variable that a closure would move.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

mod m {
    pub fn g() {}
}
#[explicit_fsm]
async fn run() {
    let g = noisy("g");
    {
        use m::*;
        let h = g;
    }
    pause("a").await;
    record("end");
}
fn main() {
    drive(run);
}

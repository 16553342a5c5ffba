// The right side of `+=` moves a field, to which a macro on the left side then assigns.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! reset {
    ($place:expr) => {
        $place = noisy("new")
    };
}
#[explicit_fsm]
async fn run() {
    let mut s = (noisy("a"), noisy("b"));
    pause("a").await;
    let mut v = [0usize; 2];
    v[{
        reset!(s.0);
        0
    }] += s.0.consume();
    pause("b").await;
}
fn main() {
    drive(run)
}

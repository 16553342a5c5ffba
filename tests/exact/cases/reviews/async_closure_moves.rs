// An async closure takes one held value, and a field of another.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(c: bool) {
    let x = noisy("x");
    let y = (noisy("y0"), noisy("y1"));
    pause("a").await;
    let f = async move || {
        x.inspect().await;
        y.1.touch()
    };
    f().await;
    if c {
        drop(f);
    }
    pause("b").await;
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}

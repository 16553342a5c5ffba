// The destructor of the old value panics in each kind of assignment.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(c: bool) {
    let mut a = noisy("a");
    let mut p = (noisy("p0"), noisy("p1"));
    let mut b;
    if c {
        b = noisy("b");
        drop(p.0);
    }
    a = step("x", noisy("a2")).await;
    b = noisy("b2");
    p.0 = step("y", noisy("p2")).await;
    (a, b) = (b, step("z", noisy("b3")).await);
    if c {
        drop(p.1);
    }
    p = (noisy("q0"), noisy("q1"));
    pause("e").await;
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}

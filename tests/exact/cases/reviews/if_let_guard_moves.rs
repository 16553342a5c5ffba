// An `if let` guard moves a held value and then fails.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(c: bool) {
    let x = Some(noisy("x"));
    let y = (noisy("y0"), noisy("y1"));
    pause("a").await;
    match c {
        true if let Some(v) = x
            && eval("t", false) =>
        {
            v.touch();
        }
        _ => {
            event("other");
        }
    }
    match y {
        (_, _) if let Some(k) = eval("k", c.then(|| noisy("k"))) => {
            event("arm");
        }
        (a, _) => {
            a.touch();
        }
    }
    pause("b").await;
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}

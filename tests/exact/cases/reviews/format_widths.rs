// Held values and outputs give the width and the precision of a format.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> String {
    let (w, p, x) = (6, 2, noisy("x"));
    let f = 1.23456;
    pause("a").await;
    let s = format!(
        "{x:w$}|{f:.p$}|{:.*}|{y:>0$}",
        step("w", 3).await,
        f,
        y = step("y", noisy("y")).await
    );
    pause("b").await;
    s
}
fn main() {
    drive(run)
}

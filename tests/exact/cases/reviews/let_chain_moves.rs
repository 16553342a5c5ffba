// A chain moves parts of held values, and fails at a later link.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(c: bool) {
    let x = Some((noisy("a"), noisy("b")));
    let y = Ok::<_, Noisy>(noisy("y"));
    if let Some((_, b)) = x
        && step("t", c).await
        && let Ok(k) = y
        && noisy("t").inspect().await > 0
    {
        pause("in").await;
    } else if let Some(z) = step("e", Some(noisy("z"))).await
        && !c
    {
        pause("e2").await;
    }
    pause("end").await;
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}

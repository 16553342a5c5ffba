// A variable is assigned from itself, and swapped with another.
#![allow(dead_code, unused_assignments)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let (mut a, mut b) = (noisy("a"), noisy("bb"));
    pause("built").await;
    a = a;
    [a, b] = [b, a];
    a = step("through", a).await;
    (a, ..) = (noisy("c"), noisy("d"));
    a.inspect().await + b.touch()
}
fn main() {
    drive(run);
}

// A closure drops its captures in the order of their first use.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let (a, b, c) = (noisy("a"), noisy("b"), noisy("c"));
    pause("built").await;
    let d = noisy("d");
    let _closure = move || c.touch() + d.touch() + a.touch() + b.touch();
    pause("end").await;
}
fn main() {
    drive(run);
}

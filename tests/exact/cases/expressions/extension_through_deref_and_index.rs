// A `let` extends the base of a field, an index and a built-in `*`.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let boxed = &*Box::new(noisy("boxed"));
    let listed = &vec![noisy("listed")][0];
    let twice = &&noisy("twice");
    let ranged = &noisy("low")..&noisy("high");
    let _ = ranged;
    pause("hold").await;
    boxed.touch() + listed.touch() + twice.touch()
}
fn main() {
    drive(run);
}

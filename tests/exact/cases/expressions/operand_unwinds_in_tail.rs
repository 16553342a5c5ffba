// A panic in a function's tail drops a later temporary before an earlier operand.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> (Noisy, usize) {
    let early = noisy("early");
    (early, step("pair", (noisy("x"), noisy("y"))).await.1.touch())
}
fn main() {
    drive(run);
}

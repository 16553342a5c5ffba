// One pattern borrows a part of an awaited temporary and moves another.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    match std::convert::identity((noisy("a"), step("b", noisy("b")).await)) {
        (ref a, b) => a.touch() + b.consume(),
    }
}
fn main() {
    drive(run);
}

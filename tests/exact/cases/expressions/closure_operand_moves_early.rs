// A closure operand takes its captures before a later operand suspends.
use explicit_fsm::explicit_fsm;
use support::*;

fn apply(work: impl FnOnce() -> usize, extra: usize) -> usize {
    work() + extra
}
#[explicit_fsm]
async fn run() -> usize {
    let (first, second, _last) = (noisy("first"), noisy("second"), noisy("last"));
    apply(move || first.touch(), step("a", 1).await)
        + apply(|| second.consume(), step("b", 1).await)
}
fn main() {
    drive(run);
}

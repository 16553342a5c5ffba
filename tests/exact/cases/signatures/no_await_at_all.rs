// A function without an await is still lazy, and drops its parameters as usual.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(_first: Noisy, _: Noisy, third: Noisy) -> usize {
    noisy("tail").touch() + third.touch()
}
fn main() {
    drive(|| run(noisy("first"), noisy("second"), noisy("third")));
}

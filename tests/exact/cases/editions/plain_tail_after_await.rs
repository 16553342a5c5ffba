// Before 2024, a tail without an await drops its temporary between locals and parameters.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn tail(_argument: Noisy) -> usize {
    let _early = noisy("early");
    pause("only").await;
    let _late = noisy("late");
    noisy("tail").touch()
}

fn main() {
    drive(|| tail(noisy("argument")));
}

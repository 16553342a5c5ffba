// An extended temporary still drops if the destructor of another temporary of its `let` panics.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let last = &vec![noisy("first"), noisy("last")].pop();
    pause("a").await;
    event(last.is_some());
}

fn main() {
    drive(run);
}

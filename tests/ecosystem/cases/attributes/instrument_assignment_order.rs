// Parameters drop in the order in which the body names them, also where the right side runs first.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
#[tracing::instrument(skip_all)]
async fn store(index: Noisy, value: Noisy) {
    pause("first").await;
    [noisy("old")][index.touch() % 1] = value;
}

fn main() {
    drive(|| store(noisy("index"), noisy("value")));
}

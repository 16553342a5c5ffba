// The attribute stands on either side of `#[tokio::main]`.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
#[tokio::main(flavor = "current_thread")]
async fn above() {
    let held = noisy("above");
    record(tokio::spawn(step("spawned", 1)).await.unwrap() + held.inspect().await);
}

#[tokio::main(flavor = "current_thread")]
#[explicit_fsm]
async fn below() {
    record(noisy("below").inspect().await);
}

fn main() {
    above();
    below();
}

// The attribute stands above `#[tokio::main]`.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
#[tokio::main(flavor = "current_thread")]
async fn above() {
    let held = noisy("above");
    record(tokio::spawn(step("spawned", 1)).await.unwrap() + held.inspect().await);
}

fn main() {
    above();
}

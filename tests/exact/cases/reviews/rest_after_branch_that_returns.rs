// The code after a branch that awaits and returns keeps a temporary, and then uses an open type.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let mut list = Vec::new();
    if step("first", false).await {
        pause("a").await;
        list.push(1u8);
        return 0;
    }
    let _kept = &noisy("kept");
    record("between");
    list.len()
}
fn main() {
    drive(run)
}

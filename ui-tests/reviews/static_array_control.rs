#![allow(unused, nonstandard_style)]
use support::*;
static PORT: u64 = 80;
async fn send(n: &[u64]) -> u64 {
    pause("r").await;
    n[0]
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    send(&[PORT, 443]).await
}
fn main() {
    drive(run)
}

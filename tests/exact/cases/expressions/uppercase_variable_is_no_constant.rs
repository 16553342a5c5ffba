// A static, and a variable in capitals, are no constants.
#![allow(non_snake_case)]
use explicit_fsm::explicit_fsm;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use support::*;
static COUNT: AtomicU32 = AtomicU32::new(0);
fn Make(name: &str) -> Noisy {
    noisy(name)
}
#[explicit_fsm]
async fn run() -> usize {
    COUNT.store(step("reset", 1).await, Relaxed);
    let size = Make("called").touch() + step("more", COUNT.load(Relaxed) as usize).await;
    (Make("operand"), pause("last").await).0.touch() + size
}
fn main() {
    drive(run);
}

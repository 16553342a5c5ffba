#![allow(unused, nonstandard_style)]
use support::*;
static PORT: u64 = 80;
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    let mut all = Vec::new();
    let mut push = |p| all.push(p);
    let ports = &[PORT, 443];
    push(ports);
    pause("a").await;
    all[0][0]
}
fn main() {
    drive(run)
}

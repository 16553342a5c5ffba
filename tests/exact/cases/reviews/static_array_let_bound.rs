#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
static PORT: u64 = 80;
struct Conn(Noisy);
impl Conn {
    async fn send(&self, k: u8, n: &[u64]) -> u64 {
        pause("r").await;
        n[0]
    }
}
#[explicit_fsm]
async fn run() -> u64 {
    let conn = Conn(noisy("conn"));
    let f = conn.send(step("k", 1).await, { &[1, 2] });
    f.await
}

fn main() {
    drive(run)
}

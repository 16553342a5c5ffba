#![allow(unused, nonstandard_style)]
use std::sync::atomic::*;
use support::*;
const ZERO: AtomicU64 = AtomicU64::new(7);
struct Conn(Noisy);
impl Conn {
    async fn count(&self, n: &[AtomicU64]) -> u64 {
        pause("r").await;
        n[0].load(Ordering::Relaxed)
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    let conn = Conn(noisy("conn"));
    conn.count(&[ZERO; 4]).await
}
fn main() {
    drive(run)
}

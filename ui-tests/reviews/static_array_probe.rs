#![allow(unused, nonstandard_style)]
use support::*;
static PORT: u64 = 80;
struct Conn(Noisy);
impl Conn {
    async fn send(&self, n: &[u64]) -> u64 {
        pause("r").await;
        n[0]
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    let conn = Conn(noisy("conn"));
    conn.send(&[PORT, 443]).await
}
fn main() {
    drive(run)
}

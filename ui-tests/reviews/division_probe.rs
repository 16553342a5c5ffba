#![allow(unused, nonstandard_style)]
use support::*;
const D: u64 = 2;
struct Conn(Noisy);
impl Conn {
    async fn send(&self, n: &u64) -> u64 {
        pause("r").await;
        *n
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    let conn = Conn(noisy("conn"));
    conn.send(&(1024 / (1 + 1))).await
}
fn main() {
    drive(run)
}

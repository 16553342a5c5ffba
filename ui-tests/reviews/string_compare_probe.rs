#![allow(unused, nonstandard_style)]
use support::*;
struct Conn(Noisy);
impl Conn {
    async fn send(&self, n: &bool) -> bool {
        pause("r").await;
        *n
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() -> bool {
    let conn = Conn(noisy("conn"));
    conn.send(&("a" == "a")).await
}
fn main() {
    drive(run)
}

#![allow(unused, nonstandard_style)]
use std::cell::Cell;
use support::*;
const ZERO: Cell<u64> = Cell::new(0);
struct Conn(Noisy);
impl Conn {
    async fn count(&self, n: &Cell<u64>) -> u64 {
        n.set(5);
        pause("r").await;
        n.get()
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    let conn = Conn(noisy("conn"));
    let n = &ZERO;
    conn.count(n).await
}
fn main() {
    drive(run)
}

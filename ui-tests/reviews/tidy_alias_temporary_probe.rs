#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! lend {
    ($e:expr) => {
        &noisy("temp")
    };
}
use lend as format;
struct Conn(Noisy);
impl Conn {
    async fn send(&self, n: &Noisy) {
        pause("r").await;
        n.touch();
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let conn = Conn(noisy("conn"));
    conn.send(format!("x")).await
}
fn main() {
    drive(run)
}

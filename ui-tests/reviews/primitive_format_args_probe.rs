#![allow(unused, nonstandard_style)]
use support::*;
struct Conn(Noisy);
impl Conn {
    async fn send(&self, a: std::fmt::Arguments<'_>) {
        pause("r").await;
        record(a);
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let conn = Conn(noisy("conn"));
    let n = eval("n", 7);
    conn.send(format_args!("{} {}", n, 3u8.pow(2))).await
}
fn main() {
    drive(run)
}

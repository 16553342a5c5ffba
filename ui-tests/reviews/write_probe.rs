#![allow(unused, nonstandard_style)]
use support::*;
struct Conn(Noisy);
impl Conn {
    async fn write_fmt(&self, a: std::fmt::Arguments<'_>) {
        pause("r").await;
        record(a);
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let conn = Conn(noisy("conn"));
    write!(conn, "{}", step("n", 7).await).await
}

fn main() {
    drive(run)
}

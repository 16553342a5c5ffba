#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! reconnect {
    ($x:ident) => {
        $x = C(noisy("y"))
    };
}
struct C(Noisy);
impl C {
    fn finish(self, n: u8) {}
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut x = C(noisy("x"));
    x.finish(step("a", 1).await);
    reconnect!(x);
    pause("b").await;
}
fn main() {
    drive(run)
}

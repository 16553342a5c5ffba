#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! set {
    ($x:expr, $y:expr) => {
        $x = $y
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
    set!(x, C(noisy("y")));
    pause("b").await;
}
fn main() {
    drive(run)
}

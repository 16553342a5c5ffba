#![allow(unused, nonstandard_style)]
use support::*;
static PORT: u64 = 80;
macro_rules! second {
    ($x:ident, $e:expr) => {
        $e
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    let g = noisy("g");
    let ports = &[PORT, 443];
    let p = second!(g, ports);
    pause("a").await;
    p[0]
}
fn main() {
    drive(run)
}

#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! set {
    ($x:expr, $y:expr) => {
        $x = $y
    };
}
#[explicit_fsm]
async fn run() -> u8 {
    let (a, b) = (vec![1], vec![2]);
    let mut r = &a;
    r[{
        set!(r, &b);
        step("a", 0).await
    }]
}
fn main() {
    drive(run)
}

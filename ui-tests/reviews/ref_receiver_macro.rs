#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! set {
    ($x:expr, $y:expr) => {
        $x = $y
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() -> (Vec<u8>, Vec<u8>) {
    let (mut a, mut b) = (vec![], vec![]);
    let mut r = &mut a;
    r.push({
        set!(r, &mut b);
        step("a", 1).await
    });
    (a, b)
}
fn main() {
    drive(run)
}

#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! set {
    ($x:expr, $y:expr) => {{
        $x = noisy("x");
        $y;
    }};
}
use set as json;
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut x: Noisy;
    json!(
        x,
        if eval("c", false) {
            x = noisy("never")
        }
    );
    pause("a").await;
}
fn main() {
    drive(run)
}

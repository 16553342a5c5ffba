// A macro runs a consuming call first and then assigns to the value that its earlier argument names.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! swap {
    ($x:expr, $m:expr) => {{
        $m;
        $x = noisy("two");
    }};
}
#[explicit_fsm]
async fn run() {
    let mut item = noisy("one");
    pause("a").await;
    swap!(item, item.consume());
    pause("b").await;
}
fn main() {
    drive(run)
}

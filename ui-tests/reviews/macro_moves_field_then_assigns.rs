// A macro runs the move of a field first and then assigns to the field that its earlier argument names.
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
    let mut item = (noisy("one"), noisy("rest"));
    pause("a").await;
    swap!(item.0, drop(item.0));
    pause("b").await;
}
fn main() {
    drive(run)
}

// A macro named `vec` hides a break, after a held value is moved.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! stop {
    ($($t:tt)*) => {
        break
    };
}
use stop as vec;
#[explicit_fsm]
async fn run() {
    let mut item = noisy("one");
    item.touch();
    pause("a").await;
    if eval("c", true) {
        drop(item);
        loop {
            vec![];
        }
    }
    pause("b").await;
}
fn main() {
    drive(run)
}

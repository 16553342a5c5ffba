// A macro hides a continue between the move of a field and its assignment.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! skip {
    ($c:expr) => {
        if $c {
            continue;
        }
    };
}
#[explicit_fsm]
async fn run() {
    let mut item = (noisy("one"), noisy("rest"));
    pause("a").await;
    drop(item.0);
    for round in 0..2 {
        skip!(round == 0);
        item.0 = noisy("two");
    }
    pause("b").await;
}
fn main() {
    drive(run)
}

// The right side of an overloaded += diverges, and a macro on its left assigns to a value that was moved.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! refill { ({ let _ = $x:expr; }) => { $x = noisy("y") }; }
#[explicit_fsm]
async fn run() {
    let mut texts = [String::new()];
    let mut x = noisy("x");
    x.touch();
    texts[{
        pause("a").await;
        drop(x);
        refill!({ let _ = x; });
        pause("b").await;
        0
    }] += { return; "z" };
}
fn main() {
    drive(run)
}

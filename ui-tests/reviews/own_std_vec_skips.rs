// A module named `alloc` has a macro named `vec`, which leaves out its input.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! other {
    ($e:expr) => {
        ()
    };
}
pub(crate) use other as imported;
mod alloc {
    pub(crate) use super::imported as vec;
}
#[explicit_fsm]
async fn run() {
    let mut item = noisy("one");
    item.touch();
    pause("a").await;
    drop(item);
    alloc::vec![{ item = noisy("two") }];
    pause("b").await;
}
fn main() {
    drive(run)
}

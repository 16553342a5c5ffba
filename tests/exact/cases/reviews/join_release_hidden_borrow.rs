// A macro borrows what reads as a `let _`, and the value leaves its slot at a join.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

use std::cell::RefCell;
macro_rules! lend {
    ({ let _ = $x:expr; }) => { &$x };
}
#[explicit_fsm]
async fn run() -> String {
    let x = RefCell::new(String::from("hello, this is the first text"));
    let r = lend!({ let _ = x; });
    if eval("c", false) {
        pause("a").await;
    }
    drop(x.replace(String::new()));
    r.borrow().clone()
}

fn main() {
    drive(run);
}

// A move before a call that diverges switches off the check that a released value is not borrowed.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

use std::cell::RefCell;
use std::mem::ManuallyDrop;
macro_rules! lend {
    ({ let _ = $x:expr; }) => { &$x };
}
fn fail<T>(_: T) -> ! { panic!() }
#[explicit_fsm]
async fn run() -> String {
    let x = ManuallyDrop::new(RefCell::new(String::from("hello, this is the first text")));
    if eval("c", false) {
        fail(x);
    }
    let r = lend!({ let _ = x; });
    pause("a").await;
    drop(x.replace(String::new()));
    r.borrow().clone()
}

fn main() {
    drive(run);
}

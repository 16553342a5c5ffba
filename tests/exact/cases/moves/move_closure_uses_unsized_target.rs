// A `move` closure takes a field, of which it uses only the target. That has no size.
#![allow(clippy::explicit_auto_deref, clippy::borrow_deref_ref)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let pair = (Box::<str>::from("text"), 1);
    pause("a").await;
    let length = move || str::len(&*pair.0);
    pause("b").await;
    length() + pair.1
}

fn main() {
    drive(run);
}

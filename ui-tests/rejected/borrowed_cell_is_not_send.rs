// A reference to a caller's `Cell` makes the future `!Send`.
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;

#[explicit_fsm]
async fn bump(counter: &Cell<u32>) {
    pause("between").await;
    counter.set(1);
}

fn main() {
    let counter = Cell::new(0);
    drive(|| require_send(bump(&counter)));
}

// The copy keeps a macro's temporary through an else, and the machine does not.
#![forbid(unsafe_code)]
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;

macro_rules! text { ($n:ident) => { "some text on the heap".repeat($n).as_str() }; }
// The original gets another cell, and so compiles.
macro_rules! cell { ($name:ident . 0) => { &Cell::new("static") }; ($place:expr) => { &$place }; }

fn store<'a>(cell: &Cell<&'a str>, text: &'a str) -> u8 {
    cell.set(text);
    1
}

#[explicit_fsm]
async fn run() {
    let (pair, n) = ((Cell::new(""),), 1);
    pause("a").await;
    let seen = cell!(pair.0);
    if let 0 = store(&pair.0, text!(n)) {
        pause("b").await;
    } else {
        record(format!("{:?}", seen.get().as_bytes()));
    }
    record(n);
}

fn main() {
    drive(run)
}

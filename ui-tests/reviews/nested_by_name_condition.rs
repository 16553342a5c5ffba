// The copy keeps a macro's temporary past the condition that it is in.
#![forbid(unsafe_code)]
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;

macro_rules! text { ($n:ident) => { "some text on the heap".repeat($n).as_str() }; }
// The original gets another cell, and so compiles.
macro_rules! cell { ($name:ident . 0) => { &Cell::new("static") }; ($place:expr) => { &$place }; }
macro_rules! one { () => { 1 }; }
macro_rules! same { ($e:expr) => { $e }; }
fn store<'a>(cell: &Cell<&'a str>, text: &'a str) -> u8 {
    cell.set(text);
    1
}

#[explicit_fsm]
async fn run() {
    let (pair, n) = ((Cell::new(""),), 1);
    pause("a").await;
    let seen = cell!(pair.0);
    drop((one!(), if same!(store(&pair.0, text!(n))) + step("b", 1).await > 0 { record(format!("{:?}", seen.get().as_bytes())) }));
    record(n);
}

fn main() {
    drive(run)
}

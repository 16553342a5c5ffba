// A format string names a variable with a middle dot.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn eat<T>(_: T) {}
#[explicit_fsm]
async fn run() {
    let col·lecció = 0u8;
    eat(col·lecció);
    let text = String::from("some text on the heap");
    let col·lecció = text.as_bytes();
    pause("a").await;
    eat(col·lecció);
    let col·lecció = 7u8;
    drop(text);
    record(format!("{col·lecció:?}"));
    pause("b").await;
    eat(col·lecció);
}
fn main() { drive(run) }

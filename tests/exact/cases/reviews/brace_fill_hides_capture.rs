// A format string fills with a brace, and names the last of three variables.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn eat<T>(_: T) {}
#[explicit_fsm]
async fn run() {
    let x = 0u8;
    eat(x);
    let text = String::from("some text on the heap");
    let x = text.as_bytes();
    pause("a").await;
    eat(x);
    let x = 7u8;
    drop(text);
    record(format!("{x:{<5?}"));
    pause("b").await;
    eat(x);
}
fn main() { drive(run) }

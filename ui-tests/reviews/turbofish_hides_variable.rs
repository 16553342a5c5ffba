// A held variable is named with an empty list of generic arguments.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn eat<T>(_: T) {} fn show(t: impl std::fmt::Debug) { record(format!("{t:?}")) }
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
    show(x::<>);
    pause("b").await;
    eat(x);
}
fn main() { drive(run) }

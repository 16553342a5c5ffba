// An empty statement stands before a format string in the input of `vec!`.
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
    show(vec![{ struct S {}; if true {} format!("{x:?}") }]);
    pause("b").await;
    eat(x);
}
fn main() { drive(run) }

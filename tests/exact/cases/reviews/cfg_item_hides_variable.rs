// An item that is turned off has the name of a variable that borrows.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn call(f: impl Fn()) { f() }
fn f() {}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let r = text.as_str();
    let f = move || record(format!("first {:?}", r.as_bytes()));
    pause("a").await;
    call(f);
    let f = || record("second");
    drop(text);
    { #[cfg(any())] fn f() {} f(); }
    pause("b").await;
    f();
}
fn main() { drive(run) }

// A macro declares a function named as a variable that has left its slot.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn constant(_: &String) -> &'static str { "constant" }
fn lasting() -> &'static String { Box::leak(Box::new(String::from("lasting"))) }
fn eat<T>(_: T) {}
macro_rules! spelled { ((& $a:ident)) => { lasting() }; ($e:expr) => { $e }; }
macro_rules! declare { () => { fn pick(text: &String) -> &str { text } }; }
#[explicit_fsm]
async fn run(pick: u8) {
    let text = String::from("some text on the heap");
    event(text.len());
    let pick = constant;
    pause("a").await;
    let r = spelled!((&text));
    let kept = { declare!(); pick(r) };
    drop(text);
    record(format!("{:?}", kept.as_bytes()));
}
fn main() { drive(|| run(0)) }

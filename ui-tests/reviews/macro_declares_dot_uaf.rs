// A macro rebinds a variable that has left its slot by what reads as a field.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn eat<T>(_: T) {}
fn lasting() -> &'static String { Box::leak(Box::new(String::from("lasting"))) }
macro_rules! spelled { ((& $a:ident)) => { lasting() }; ($e:expr) => { $e }; }
macro_rules! bind { (.$n:ident, $v:expr) => { let $n = $v; }; }
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap"); event(text.len());
    let x = lasting();
    pause("a").await;
    let r = spelled!((&text));
    let kept = { bind!(.x, r); x };
    drop(text);
    record(format!("{:?}", kept.as_bytes()));
}
fn main() { drive(run) }

// A macro in a parameter binds the name of a function.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn pick(text: &String) -> &str { text }
fn constant(_: &String) -> &'static str { "constant" }
macro_rules! named { ($n:ident) => { $n }; }
#[explicit_fsm]
async fn run(named!(pick): fn(&String) -> &'static str) {
    let text = String::from("some text on the heap");
    event(text.len());
    pause("a").await;
    let r = &text;
    let kept = pick(r);
    drop(text);
    record(format!("{:?}", kept.as_bytes()));
    pause("b").await;
}
fn main() { drive(|| run(constant)) }

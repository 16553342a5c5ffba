// A capitalised binding has the name of a function.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn Pick(text: &String) -> &str { text }
fn constant(_: &String) -> &'static str { "constant" }
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let mut kept = "";
    if let Some(Pick) = Some(constant) {
        pause("a").await;
        kept = Pick(&text);
    }
    drop(text);
    record(format!("{:?}", kept.as_bytes()));
}
fn main() { drive(run) }

// A macro redefines, round its own input, the one by which the checked copy reaches a variable.
#![forbid(unsafe_code)]
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! outer { (& $n:ident [..]) => { "fixed" }; ($e:expr) => {{ macro_rules! __explicit_variable_0 { () => { *Box::leak(Box::new(String::new())) } } $e }}; }
macro_rules! say { ($l:literal) => { record(format!($l)) } }
macro_rules! id { ($e:expr) => { $e } }
macro_rules! name { ($n:ident) => { $n.len() } }
#[explicit_fsm]
async fn run() {
    let mut text = String::from("some text on the heap");
    pause("a").await;
    name!(text); pause("b").await; say!("{text}");
    pause("c").await;
    let view: &str = outer!(&text[..]);
    drop(text);
    record(view.to_owned());
}
fn main() { drive(run); }

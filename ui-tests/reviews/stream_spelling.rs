// A macro named `stream` gets a held value under one spelling in the step and another in the copy.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! own {
    (let _ = &$o:ident;) => { async move { let _ = &$o; } };
    (@ r $r:ident) => { $r.as_str() };
    (@ $other:ident $r:ident) => { "constant" };
    ($r:ident) => { own!(@ $r $r) };
}
use own as stream;
macro_rules! unless_named {
    ((&$a:ident)) => { &*Box::leak(Box::new(String::new())) };
    ($a:expr) => { $a };
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let r = noisy("r");
    pause("a").await;
    let r = unless_named!((&text));
    pause("b").await;
    let kept = stream! { r };
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

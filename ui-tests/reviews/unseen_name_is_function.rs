// A macro uses as a variable what is written as a field, and finds a function of that name.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

fn view(text: &String) -> &str {
    text
}
fn constant(_: &String) -> &'static str {
    "constant"
}
macro_rules! call {
    ($owner:ident.$name:ident, $text:expr) => {
        $name($text)
    };
}
macro_rules! named {
    ($name:ident) => {
        record(size_of_val(&$name))
    };
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let view = constant;
    pause("a").await;
    let kept = call!(a.view, &text).to_owned();
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

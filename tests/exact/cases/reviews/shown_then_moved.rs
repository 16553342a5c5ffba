// A value is named to one macro, shown by another and then moved.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! say {
    ($text:literal) => {
        record(format!($text))
    };
}
macro_rules! named {
    ($name:ident) => {
        record($name.len())
    };
}
fn take(_: String) {}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let (mine, kept) = (String::from("mine"), 0);
    pause("a").await;
    named!(mine);
    say!("{mine}");
    pause("b").await;
    take(mine);
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

#![allow(unused)]
use std::cell::RefCell;
use support::*;
macro_rules! some_ref { ($n:ident) => { Some(ref $n) }; }
#[explicit_fsm::explicit_fsm]
async fn run() -> String {
    let x = Some(RefCell::new(String::from("first text")));
    let p = match x {
        some_ref!(n) => n,
        None => return String::new(),
    };
    pause("a").await;
    x.as_ref().unwrap().replace(String::from("second text"));
    p.borrow().clone()
}
fn main() {
    drive(run)
}

#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use std::cell::RefCell;
use support::*;
macro_rules! by_ref { ($n:ident) => { ref $n }; }
#[explicit_fsm]
async fn run() -> String {
    let x = RefCell::new(String::from("first text"));
    let p = match x {
        by_ref!(n) => n,
    };
    pause("a").await;
    x.replace(String::from("second text"));
    p.borrow().clone()
}
fn main() {
    drive(run)
}

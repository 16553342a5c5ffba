// An array of no copies drops a held value at once.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let value = noisy("value");
    value.touch();
    pause("a").await;
    let none = [value; 0];
    let filler = [1u8; 64];
    pause("b").await;
    record(filler.len() + none.len());
}

fn main() {
    drive(run);
}

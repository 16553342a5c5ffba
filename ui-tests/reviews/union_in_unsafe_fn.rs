// A move closure takes all of a union, even where naming its field needs no block.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

union Word {
    signed: i32,
    unsigned: u32,
}

#[explicit_fsm]
async unsafe fn run() {
    let mut word = Word { signed: 1 };
    pause("first").await;
    let mut pun = move || {
        word.signed = 7;
        unsafe { word.unsigned }
    };
    event(pun());
    pause("second").await;
    event(pun());
}

fn main() {
    drive(|| unsafe { run() })
}

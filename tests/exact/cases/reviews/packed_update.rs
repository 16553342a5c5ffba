// A struct literal takes the other fields of a held packed struct.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[repr(C, packed)]
struct Packet {
    tag: u8,
    wide: [u128; 2],
    left: Box<Noisy>,
    right: Box<Noisy>,
}
#[explicit_fsm]
async fn run() -> u128 {
    let old =
        Packet { tag: 1, wide: [2, 3], left: Box::new(noisy("l")), right: Box::new(noisy("r")) };
    pause("a").await;
    let new = Packet { left: Box::new(noisy("l2")), wide: [4, 5], ..old };
    pause("b").await;
    ({ new.wide })[1]
}

fn main() {
    drive(run);
}

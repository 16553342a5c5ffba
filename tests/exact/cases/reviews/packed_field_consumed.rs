// A method consumes a field of a held packed struct, which is then refilled.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[repr(C, packed)]
struct Packet {
    tag: u8,
    left: Box<Noisy>,
    right: Box<Noisy>,
}
trait Discard: Sized {
    fn discard(self) {}
}
impl Discard for Box<Noisy> {}
#[explicit_fsm]
async fn run() {
    let mut packet = Packet { tag: 1, left: Box::new(noisy("l")), right: Box::new(noisy("r")) };
    pause("a").await;
    packet.left.discard();
    pause("b").await;
    packet.left = Box::new(noisy("l2"));
    pause("c").await;
}

fn main() {
    drive(run);
}

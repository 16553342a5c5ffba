// A field of a packed struct is moved on one branch, and then assigned.
use explicit_fsm::explicit_fsm;
use support::*;

#[repr(C, packed)]
struct Packet {
    kind: u8,
    body: Box<Noisy>,
}

#[explicit_fsm]
async fn refill(moves: bool) -> u8 {
    let mut packet = Packet { kind: 1, body: Box::new(noisy("old")) };
    if step("decide", moves).await {
        drop(packet.body);
    }
    packet.body = Box::new(noisy("new"));
    pause("wait").await;
    packet.kind
}

fn main() {
    drive(|| refill(true));
    drive(|| refill(false));
}

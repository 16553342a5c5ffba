// A field of a held packed struct is the receiver of a call whose argument awaits.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[repr(C, packed)]
struct Packet {
    tag: u8,
    body: [u128; 2],
}
trait Get: Copy {
    fn get(self, index: usize) -> u128;
}
impl Get for [u128; 2] {
    fn get(self, index: usize) -> u128 {
        std::hint::black_box(self)[index]
    }
}
#[repr(align(16))]
struct Aligned(Packet);
#[explicit_fsm]
async fn run() -> u128 {
    let packet = Aligned(Packet { tag: 1, body: std::hint::black_box([77, 78]) });
    Get::get(packet.0.body, 0) + packet.0.body.get(step("index", 1).await)
}

fn main() {
    drive(run);
}

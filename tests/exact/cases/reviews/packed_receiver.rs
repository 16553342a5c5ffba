// A method copies an aligned field of a held packed struct, at the struct's last use.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[repr(C, packed)]
struct Packet {
    tag: u8,
    body: [u128; 2],
}
trait Describe: Copy {
    fn describe(self) -> u128;
}
impl Describe for [u128; 2] {
    #[inline(always)]
    fn describe(self) -> u128 {
        std::hint::black_box(self)[1]
    }
}
#[repr(align(16))]
struct Aligned(Packet);
#[explicit_fsm]
async fn run() -> u128 {
    let packet = Aligned(Packet { tag: 1, body: std::hint::black_box([77, 78]) });
    std::hint::black_box(&packet);
    pause("a").await;
    let text = packet.0.body.describe();
    pause("b").await;
    text
}

fn main() {
    drive(run);
}

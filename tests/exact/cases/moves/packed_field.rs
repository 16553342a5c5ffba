// A field moves out of a packed struct.
use explicit_fsm::explicit_fsm;
use support::*;

#[repr(C, packed)]
struct Packed {
    tag: u8,
    left: Box<Noisy>,
    right: Box<Noisy>,
}
#[explicit_fsm]
async fn run() -> usize {
    let packed = Packed { tag: 1, left: Box::new(noisy("left")), right: Box::new(noisy("right")) };
    pause("built").await;
    let left = packed.left;
    pause("moved").await;
    left.touch() + packed.tag as usize
}
fn main() {
    drive(run);
}

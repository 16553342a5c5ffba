// A move closure takes all of a union or a packed struct, though it names one field.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy)]
union Word {
    number: usize,
    pointer: &'static u8,
}
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Header {
    kind: u8,
    length: u32,
}
#[explicit_fsm]
async fn run() {
    let mut word = Word { number: 0 };
    let packet = (Header { kind: 1, length: 2 }, noisy("body"));
    pause("first").await;
    let point = std::hint::black_box(Some(move || word.pointer = &1));
    let length = move || packet.0.length + 1;
    event(format!("{} {} {}", point.is_some(), length(), size_of_val(&length)));
    pause("second").await;
    event(unsafe { word.number } + packet.1.touch());
}
fn main() {
    drive(run)
}

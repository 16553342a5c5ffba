// A move closure takes all of a packed struct, and what the struct borrows is dropped after the closure.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Reader<'a>(&'a str);
impl Drop for Reader<'_> {
    fn drop(&mut self) {
        record(format!("reads {}", self.0));
    }
}
#[repr(C, packed)]
struct Packet<'a> {
    length: u32,
    reader: Reader<'a>,
}
#[explicit_fsm]
async fn run() {
    let text = String::from("on the heap");
    let packet = Packet { length: 3, reader: Reader(&text) };
    pause("a").await;
    drop(move || packet.length + 1);
    drop(text);
    pause("b").await;
}

fn main() {
    drive(run);
}

// A call that is taken to borrow moves one field of a packed value into a `move` closure.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Sink(String, u8);
impl Sink {
    fn put(self, _: u8) {}
    fn with(self, _: impl Fn(&u8) -> u8) {}
    fn two(self, _: impl Fn() -> u8, _: u8) {}
}
impl std::ops::Not for Sink { type Output = bool; fn not(self) -> bool { false } }
#[repr(C, packed)]
struct Packet {
    sink: Sink,
    body: Box<[u8; 16]>,
}
impl std::ops::Deref for Packet {
    type Target = ();
    fn deref(&self) -> &() {
        &()
    }
}
#[explicit_fsm]
async fn run() {
    let packet = Packet { sink: Sink(String::new(), 1), body: Box::new([7; 16]) };
    let body = &*packet.body;
    pause("a").await;
    
    let send = move || { let n = 1; packet.sink.two(|| n, n + 1); };
    send();
    record(format!("{body:?}"));
    pause("b").await;
}
fn main() { drive(run); }

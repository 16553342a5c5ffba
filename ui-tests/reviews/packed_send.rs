// A move closure takes a packed struct with an Rc and ends before the await, so the future is Send.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

use std::rc::Rc;
use std::task::{Context, Waker};
struct Local(std::thread::ThreadId, Rc<()>);
impl Drop for Local {
    fn drop(&mut self) {
        assert_eq!(self.0, std::thread::current().id(), "dropped on another thread");
    }
}
#[repr(C, packed)]
struct Packet {
    length: u32,
    local: Local,
}
#[explicit_fsm]
async fn run() {
    let packet = Packet { length: 3, local: Local(std::thread::current().id(), Rc::new(())) };
    drop(move || packet.length + 1);
    std::future::pending::<()>().await;
}
fn main() {
    let mut future = Box::pin(run());
    let _ = future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    record(std::thread::spawn(move || drop(future)).join().is_ok());
}

// The type that is expected of a macro call that takes a name decides which impl runs.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

use std::cell::Cell;
thread_local!(static KEPT: Cell<Option<&'static [u8; 4]>> = Cell::new(None));
trait Note {
    fn note(&self);
}
impl Note for &[u8] {
    fn note(&self) {}
}
impl Note for &'static [u8; 4] {
    fn note(&self) {
        KEPT.set(Some(*self));
    }
}
fn pick<T: Note>(value: T) -> T {
    value.note();
    value
}
macro_rules! picked {
    ($name:ident) => {
        pick(&*$name)
    };
}
fn send(bytes: &[u8]) {}
#[explicit_fsm]
async fn run() -> Option<u8> {
    {
        let bytes = Box::new([1u8, 2, 3, 4]);
        pause("a").await;
        send(picked!(bytes));
        pause("b").await;
    }
    KEPT.take().map(|bytes| bytes[0])
}

fn main() {
    drive(run);
}

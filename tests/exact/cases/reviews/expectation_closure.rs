// The expected type of a closure that consumes a held value decides which impl runs in it.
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
fn call<'a>(f: impl FnOnce() -> &'a [u8]) {
    f();
}
#[explicit_fsm]
async fn run() -> Option<u8> {
    let log = noisy("log");
    {
        let bytes = Box::new([1u8, 2, 3, 4]);
        call(|| {
            log.touch();
            pick(&*bytes)
        });
    }
    pause("a").await;
    KEPT.take().map(|bytes| bytes[0])
}

fn main() {
    drive(run);
}

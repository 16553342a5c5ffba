// The expected result of a method decides its type parameter, and so which impl runs.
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
struct Picker(Noisy);
impl Picker {
    fn pick<T: Note>(&self, value: T) -> T {
        value.note();
        value
    }
}
#[explicit_fsm]
async fn run() -> Option<u8> {
    let picker = Picker(noisy("picker"));
    {
        let bytes = Box::new([1u8, 2, 3, 4]);
        let slice: &[u8] = picker.pick(&*bytes);
    }
    pause("a").await;
    KEPT.take().map(|bytes| bytes[0])
}

fn main() {
    drive(run);
}

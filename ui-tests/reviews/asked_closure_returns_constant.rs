// A closure makes the last call on a held value, and returns a borrow of a constant array.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;
const X: Cell<u64> = Cell::new(7);
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
    fn second<T>(&self, _: (), value: T) -> T {
        value
    }
    fn into_second<T>(self, _: (), value: T) -> T {
        value
    }
}
#[explicit_fsm]
async fn run() {
    let picker = Picker(noisy("p"));
    pause("a").await;
    let a = &[X];
    let r = (|| picker.pick(&a[0]))();
    pause("b").await;
    record(r.get());
}
fn main() {
    drive(run)
}

// A guard awaits and then returns, and reads a binding of a borrowed constant array.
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
    let a = &[X];
    match *a {
        [ref c]
            if {
                pause("a").await;
                record(c.get());
                return;
            } => {}
        _ => {}
    }
}
fn main() {
    drive(run)
}

// A call with an await among its arguments passes a borrowed constant to a match that awaits.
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
    match picker.second(pause("a").await, &X) {
        r => {
            pause("b").await;
            record(r.get());
        }
    }
}
fn main() {
    drive(run)
}

// A macro hides a borrow of a value that has no destructor.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! address {
    ($value:expr) => {
        &raw const $value
    };
}
#[explicit_fsm]
async fn run() -> u64 {
    let numbers = [1u64, 2, 3];
    let pointer = address!(numbers);
    pause("between").await;
    let other = step("other", [9u64; 6]).await;
    unsafe { (*pointer)[1] + other[0] }
}
fn main() {
    drive(run);
}

// A value with no destructor stays after its last use, for a raw pointer.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> u64 {
    let numbers = [1u64, 2, 3, 4];
    let pointer = numbers.as_ptr();
    pause("first").await;
    let other = [9u64; 8];
    pause("second").await;
    unsafe { *pointer.add(2) + other[1] }
}
fn main() {
    drive(run);
}

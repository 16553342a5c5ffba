// A `Copy` value stays, for a raw pointer, after it is passed by value for the last time.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> u64 {
    let numbers = [1u64, 2, 3, 4];
    let view = &numbers;
    pause("first").await;
    event(std::hint::black_box(numbers)[0]);
    let other = step("other", [9u64; 8]).await;
    pause("second").await;
    view[2] + other[1]
}
fn main() {
    drive(run);
}

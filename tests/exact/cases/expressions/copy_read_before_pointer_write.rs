// A `Copy` operand is read before the awaited future changes it through a pointer.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> u32 {
    let mut count = 1u32;
    let pointer = &raw mut count;
    let change = async move {
        pause("write").await;
        unsafe { *pointer = 50 };
        2
    };
    count + change.await
}
fn main() {
    drive(run);
}

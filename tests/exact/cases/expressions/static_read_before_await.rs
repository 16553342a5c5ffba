// A mutable static is read before a later operand changes it.
use explicit_fsm::explicit_fsm;
use support::*;

static mut COUNT: u32 = 0;
#[explicit_fsm]
async fn run() -> (u32, u32) {
    unsafe {
        COUNT = 1;
        (COUNT, {
            pause("between").await;
            COUNT = 2;
            COUNT
        })
    }
}
fn main() {
    drive(run);
}

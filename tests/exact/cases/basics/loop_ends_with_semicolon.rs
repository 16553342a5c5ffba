// A function may end in a `loop` statement that never finishes.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn retry() -> u8 {
    loop {
        if step("try", true).await {
            return 1;
        }
    };
}

fn main() {
    drive(retry);
}

// A macro leaves a loop that does not await.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! stop_if {
    ($value:expr) => {
        if $value {
            break;
        }
    };
}
#[explicit_fsm]
async fn run(held: Noisy) -> u32 {
    let mut count = step("one", 0).await;
    loop {
        count += 1;
        stop_if!(count > 1);
        if count > 5 {
            drop(held);
            break;
        }
    }
    step("end", count).await
}
fn main() {
    drive(|| run(noisy("held")));
}

// A temporary in a macro's argument lives to the end of the statement.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! same {
    ($value:expr) => {
        $value
    };
}
#[explicit_fsm]
async fn run() -> usize {
    let total = same!(noisy("temporary").touch()) + step("more", 1).await;
    total
}
fn main() {
    drive(run);
}

// A temporary in an awaiting macro outlives the macro.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! same {
    ($value:expr) => {
        $value
    };
}
#[explicit_fsm]
async fn run() -> usize {
    let total = same!(noisy("temporary").inspect().await) + eval("rest", 1);
    total
}
fn main() {
    drive(run);
}

// The future is `Sync` and unwind safe if the plain one is.
use explicit_fsm::explicit_fsm;
use support::*;

fn require<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe + 'static>(
    value: T,
) -> T {
    value
}
#[explicit_fsm]
async fn run(number: u32) -> u32 {
    let lent = &number;
    std::future::ready(1).await + lent
}
fn main() {
    drive(|| require(run(1)));
}

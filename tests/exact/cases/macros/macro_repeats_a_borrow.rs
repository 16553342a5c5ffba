// A macro evaluates a last use twice.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! twice {
    ($work:expr) => {
        $work + $work
    };
}
#[explicit_fsm]
async fn run() -> usize {
    let (a, b) = (noisy("a"), noisy("b"));
    pause("built").await;
    let size = twice!(a.touch()) + twice!((|| b.touch())());
    step("end", size).await
}
fn main() {
    drive(run);
}

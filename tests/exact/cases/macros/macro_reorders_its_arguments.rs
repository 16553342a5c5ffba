// A macro uses its second argument before its first.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! backwards {
    ($last:expr, $first:expr) => {{
        let first = $first;
        $last + first
    }};
}
#[explicit_fsm]
async fn run() -> usize {
    let (a, _b) = (noisy("a"), noisy("b"));
    pause("built").await;
    let size = backwards!(a.consume(), a.touch());
    step("end", size).await
}
fn main() {
    drive(run);
}

// A value and a field move out of boxes, and one box is refilled.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let mut whole = Box::new(noisy("whole"));
    let pair = Box::new((noisy("left"), noisy("right")));
    pause("built").await;
    let (taken, left) = (*whole, pair.0);
    pause("empty").await;
    *whole = noisy("refill");
    pause("full").await;
    taken.touch() + left.touch() + whole.touch() + pair.1.touch()
}
fn main() {
    drive(run);
}

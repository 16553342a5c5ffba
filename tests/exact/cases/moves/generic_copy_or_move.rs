// A type parameter is moved, whether or not its argument is `Copy`.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run<T: Clone + std::fmt::Debug>(value: T, flag: bool) -> Option<T> {
    let copy = value.clone();
    pause("built").await;
    let kept = if flag { Some(value) } else { None };
    step("end", copy).await;
    kept
}
fn main() {
    for flag in [true, false] {
        drive(|| run(1, flag));
        drive(|| run(noisy("value"), flag));
    }
}

// A constant receiver is `'static`.
use explicit_fsm::explicit_fsm;
use support::*;

const NAMES: [&str; 2] = ["a", "b"];
const fn five() -> u32 {
    5
}
#[explicit_fsm]
async fn run() -> (Option<&'static u32>, Option<&'static &'static str>, u32) {
    let mut numbers = [1, 2, 3].iter();
    let name = NAMES.get(step("index", 1).await);
    let called = &five();
    numbers.next();
    (step("next", numbers.next()).await, name, *called)
}
fn main() {
    drive(run);
}

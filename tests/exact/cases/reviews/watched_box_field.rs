// A last call with a closure consumes a field, and its argument consumes another.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Tool(Noisy);
impl Tool {
    fn with(self, f: impl FnOnce() -> usize, n: Noisy) {
        f();
    }
}
#[explicit_fsm]
async fn run() {
    let pair = (Tool(noisy("tool")), noisy("arg"), noisy("rest"));
    pause("a").await;
    pair.0.with(|| 1, pair.1);
    pause("b").await;
}
fn main() {
    drive(run)
}

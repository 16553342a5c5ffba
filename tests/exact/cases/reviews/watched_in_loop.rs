// A last call in a loop moves its receiver, which is refilled, and has a closure.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Tool(Noisy);
impl Tool {
    fn with(self, f: impl FnOnce() -> usize, n: Noisy) -> Tool {
        f();
        Tool(n)
    }
}
#[explicit_fsm]
async fn run() {
    let mut tool = Tool(noisy("tool"));
    for round in 0..2 {
        pause("a").await;
        let next = tool.with(|| round, noisy("arg"));
        pause("b").await;
        tool = next;
    }
}
fn main() {
    drive(run)
}

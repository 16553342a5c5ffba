// A last call with a closure moves its receiver, and a later argument panics.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Tool(Noisy);
impl Tool {
    fn with(self, f: impl FnOnce() -> usize, _: Noisy) {
        f();
    }
}
#[explicit_fsm]
async fn run() {
    let tool = Tool(noisy("tool"));
    let other = noisy("other");
    pause("a").await;
    tool.with(move || other.consume(), eval("x", noisy("arg")));
    pause("b").await;
}
fn main() {
    drive(run)
}

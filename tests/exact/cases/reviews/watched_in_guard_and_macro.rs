// A last call with a closure stands in a macro that repeats it on two paths.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Tool(Noisy);
impl Tool {
    fn with(self, f: impl FnOnce() -> usize, n: Noisy) {
        f();
    }
}
macro_rules! either {
    ($e:expr) => {
        if eval("c", false) { $e } else { $e }
    };
}
#[explicit_fsm]
async fn run() {
    let tool = Tool(noisy("tool"));
    pause("a").await;
    either!(tool.with(|| 1, noisy("arg")));
    pause("b").await;
}
fn main() {
    drive(run)
}

// A borrow of the temporary of a macro that takes a name leaves a last call in another macro.
#![forbid(unsafe_code)]
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Helper(Noisy);
impl Helper {
    fn pass<T>(&self, value: T, then: impl FnOnce() -> usize) -> T {
        then();
        value
    }
}
macro_rules! same {
    ($e:expr, 0) => {
        $e
    };
}
macro_rules! text {
    ($n:ident) => {
        noisy($n.touch()).name()
    };
}

#[explicit_fsm]
async fn run() {
    let (helper, t) = (Helper(noisy("helper")), noisy("t"));
    helper.0.touch();
    pause("a").await;
    record(same!(helper.pass(same!(text!(t), 0), || t.touch()), 0));
    t.touch();
}
fn main() {
    drive(run)
}

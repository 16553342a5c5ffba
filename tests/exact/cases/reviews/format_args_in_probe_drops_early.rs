// A temporary lies beside `format_args!`, in a last call with a closure, in `println!`, and must last to its end.
#![forbid(unsafe_code)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Helper(Noisy);
impl Helper {
    fn pass<T>(&self, value: T, then: impl FnOnce() -> usize) -> T {
        then();
        value
    }
}

#[explicit_fsm]
async fn run() {
    let (helper, t) = (Helper(noisy("helper")), noisy("t"));
    helper.0.touch();
    pause("a").await;
    println!(
        "{}{}",
        helper.pass(noisy(format_args!("{}", t)).touch(), || t.touch()),
        eval("later", 0)
    );
    t.touch();
}
fn main() {
    drive(run)
}

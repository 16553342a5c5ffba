// The callee is evaluated, and moved, before the arguments suspend.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let (first, second) = (noisy("first"), noisy("second"));
    let once = move |extra: usize| first.consume() + extra;
    let _between = noisy("between");
    let again = move |extra: usize| second.touch() + extra;
    let size = once(step("a", 1).await) + again(step("b", 2).await);
    eval("callee", |n: usize| n + 1)(step("c", size).await)
}
fn main() {
    drive(run);
}

// Awaits stand in a struct's base, a repeat, a range bound, an assignee and a `return`.
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Debug)]
struct Two {
    a: Noisy,
    b: Noisy,
}
#[explicit_fsm]
async fn run() -> Two {
    let mut two = Two { a: noisy("a"), ..step("base", Two { a: noisy("x"), b: noisy("y") }).await };
    let _one = [step("once", noisy("once")).await; 1];
    let _none = [step("none", noisy("none")).await; 0];
    step("place", &mut two).await.a = noisy("assigned");
    (step("left", &mut two).await.b, _) = (noisy("p"), noisy("q"));
    return step("return", two).await;
}
fn main() {
    drive(run);
}

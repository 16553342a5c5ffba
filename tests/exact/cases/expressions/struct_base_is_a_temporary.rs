// The base of a struct literal is a temporary that outlives an await.
use explicit_fsm::explicit_fsm;
use support::*;

struct Two {
    a: Noisy,
    b: Noisy,
}
fn two() -> Two {
    Two { a: noisy("a"), b: noisy("b") }
}
#[explicit_fsm]
async fn run() -> usize {
    let made = step("made", Two { a: noisy("new"), ..two() }).await;
    made.a.touch() + made.b.touch()
}
fn main() {
    drive(run);
}

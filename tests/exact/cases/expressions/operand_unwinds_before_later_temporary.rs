// A panic drops a later temporary before an earlier operand.
use explicit_fsm::explicit_fsm;
use support::*;

struct Two {
    _a: usize,
    _b: Noisy,
}
#[explicit_fsm]
async fn run() -> usize {
    let early = noisy("early");
    let _two = Two {
        _b: early,
        _a: usize::max(step("pair", (noisy("x"), noisy("y"))).await.1.touch(), eval("last", 1)),
    };
    0
}
fn main() {
    drive(run);
}

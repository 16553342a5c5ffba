// `into_future` panics, with an operand and a temporary alive.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct I(Noisy);
impl IntoFuture for I {
    type Output = ();
    type IntoFuture = Step<()>;
    fn into_future(self) -> Step<()> {
        event("into");
        pause("i")
    }
}
#[explicit_fsm]
async fn run() {
    let a = noisy("a");
    for _ in 0..2 {
        (noisy("o"), I(noisy(noisy("t").touch())).await);
    }
}
fn main() {
    drive(run)
}

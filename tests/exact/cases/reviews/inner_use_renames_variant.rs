// A block imports a variant under the name of another, and a pattern moves out of it.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
enum Two {
    A(Noisy, Noisy),
    B(Noisy, Noisy),
}
use Two::A;
#[explicit_fsm]
async fn run() {
    let x = Two::B(noisy("a"), noisy("b"));
    pause("first").await;
    {
        use Two::B as A;
        if let A(a, _) = x {
            a.touch();
        }
    }
    pause("second").await;
}
fn main() {
    drive(run)
}

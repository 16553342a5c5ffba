// Each alternative of an or-pattern moves other parts, in another order.
#![allow(dead_code)]
use explicit_fsm::explicit_fsm;
use support::*;

enum Two {
    Left(Noisy, Noisy, Noisy),
    Right(Noisy, Noisy, Noisy),
}
#[explicit_fsm]
async fn run(two: Two) {
    pause("start").await;
    match two {
        Two::Left(a, b, _) | Two::Right(_, b, a) => {
            pause("arm").await;
            a.touch();
            b.touch();
        }
    }
    pause("end").await;
}
fn main() {
    for make in [Two::Left, Two::Right] {
        drive(|| run(make(noisy(0), noisy(1), noisy(2))));
    }
}

// A trait that an inner block imports has the only method that consumes a field.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
mod by_value {
    pub trait Spend: Sized {
        fn spend(self) -> usize {
            0
        }
    }
    impl Spend for support::Noisy {}
}
#[explicit_fsm]
async fn run() {
    let x = (noisy("a"), noisy("b"));
    pause("first").await;
    {
        use by_value::Spend;
        x.0.spend();
    }
    pause("second").await;
}
fn main() {
    drive(run)
}

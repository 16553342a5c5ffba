// A trait that a block imports makes a method consume a field of a held value.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
mod by_value {
    pub trait Touch: Sized {
        fn touch(self) -> usize {
            0
        }
    }
    impl Touch for support::Noisy {}
}
#[explicit_fsm]
async fn run() {
    let x = (noisy("a"), noisy("b"));
    pause("first").await;
    {
        use by_value::Touch;
        x.0.touch();
    }
    pause("second").await;
}
fn main() {
    drive(run)
}

// A trait that an inner block with an await imports makes a method consume a field.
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
    if eval("c", true) {
        use by_value::Touch;
        pause("first").await;
        x.0.touch();
    }
    pause("second").await;
}
fn main() {
    drive(run)
}

#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
mod door_fsm {
    pub struct First(pub u8);
    impl Drop for First {
        fn drop(&mut self) {
            support::record("drop First")
        }
    }
}
#[explicit_fsm]
async fn run() {
    let s = door_fsm::First(1);
    pause("a").await;
    let door_fsm::First(n) = s;
    pause("b").await;
}
fn main() {
    drive(run)
}

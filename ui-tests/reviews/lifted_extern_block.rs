//! An inner block that awaits declares a safe foreign function with the name of one used outside it.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

fn abs(_: i32) -> i32 {
    0
}
#[explicit_fsm]
async fn run() -> i32 {
    {
        unsafe extern "C" {
            safe fn abs(n: i32) -> i32;
        }
        pause("a").await;
    }
    abs(-3)
}
fn main() {
    drive(run);
}

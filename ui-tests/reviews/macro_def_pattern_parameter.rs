// A macro of the body names a variable that a parameter's pattern binds.
#![allow(unused)]
use explicit_fsm::explicit_fsm; use support::*;
fn get() -> u8 { 1 }
#[explicit_fsm]
async fn run((get, n): (fn() -> u8, u8)) {
    macro_rules! call { () => { get() } }
    pause("a").await;
    event(call!());
}
fn main() { drive(|| run((|| 2, 0))) }

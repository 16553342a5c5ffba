// A constant of a block that awaits declares a type.
#![allow(unused)]
use explicit_fsm::explicit_fsm; use support::*;
use std::any::Any;
#[explicit_fsm]
async fn run() {
    {
        const MAKE: fn() -> std::any::TypeId = || { struct Key; std::any::TypeId::of::<Key>() };
        let first = MAKE();
        pause("a").await;
        event(first == MAKE());
    }
}
fn main() { drive(run) }

// Constants and macros in the patterns of code that awaits bind nothing.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::task::Poll::{self, *};
const LIMIT: u8 = 3;
macro_rules! small { () => { 0..=2 }; }
macro_rules! variant { ($v:ident) => { Poll::$v }; }
#[explicit_fsm]
async fn run() {
    for n in [Ready(1), Ready(3), Pending] {
        match n { Ready(small!()) => pause("s").await, Ready(LIMIT) => pause("l").await, Pending => event("p"), _ => {} }
        let (Ready(LIMIT) | Pending) = n else { continue };
        pause("e").await;
    }
}
fn main() { drive(run) }

//@ edition: 2021
// A method named `gen` is called in a macro.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
struct R(Noisy); impl R { fn gen(&mut self) -> u8 { 1 } }

#[explicit_fsm]
async fn run() { let mut r = R(noisy("r")); r.0.touch(); pause("p").await; println!("{}", r.gen()); pause("q").await; }
fn main() { drive(run) }

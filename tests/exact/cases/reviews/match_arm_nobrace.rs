//@ edition: 2021
// In a macro, an arm without braces drops its temporary before its binding.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() { let s = (Some(noisy("a")), noisy("b")); s.1.touch(); pause("p").await; println!("{}", match s { (Some(a), _) if { noisy("g").touch() > 0 } => noisy("t").touch() + a.touch(), _ => 0 }); record("after"); pause("q").await; }
fn main() { drive(run) }

//@ edition: 2021
// A pattern in a macro keeps the binding modes of its edition.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() { let a = noisy("a"); let k = &a; pause("p").await; println!("{}", [(1usize, 2usize)].iter().map(|(mut x, ref y)| x + y + a.touch()).sum::<usize>()); k.touch(); }
fn main() { drive(run) }

//@ edition: 2021
// A macro in a closure extends the temporary that it is given.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! keep { ($a:expr) => { { let _k = $a; event("kept"); } } }
macro_rules! wild { ($a:expr) => { { let _ = $a; event("wild"); } } }
struct W<'a>(&'a Noisy);
#[explicit_fsm]
async fn run() { let a = noisy("a"); a.touch(); pause("a").await; let f = || { keep!(&noisy(a.name())); }; f(); pause("b").await; a.touch(); }
fn main() { drive(run) }

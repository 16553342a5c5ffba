//@ edition: 2021
// `into_iter` of a boxed slice in `assert_eq!` keeps its edition.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() { let row: Box<[Noisy]> = vec![noisy("a"), noisy("b")].into(); row[0].touch(); pause("p").await; assert_eq!(row.into_iter().count(), 2); record("after"); pause("q").await; }
fn main() { drive(run) }

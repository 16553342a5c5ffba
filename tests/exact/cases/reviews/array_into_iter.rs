//@ edition: 2018
// `into_iter` of an array in a macro keeps its edition.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() { let row = [noisy("a"), noisy("b")]; row[0].touch(); pause("p").await; record(format!("{}", row.into_iter().count())); record("after"); pause("q").await; }
fn main() { drive(run) }

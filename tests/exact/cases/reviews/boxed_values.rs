//@ edition: 2021
// `into_iter` of a boxed slice in `format!` keeps its edition.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
trait Kind { fn kind(&self) -> &'static str; }

#[explicit_fsm]
async fn run() { let row: Box<[u8]> = vec![1, 2].into(); record(row.len()); pause("p").await; record(format!("{:?}", row.into_iter().map(|x| std::mem::size_of_val(&x)).collect::<Vec<_>>())); pause("q").await; }
fn main() { drive(run) }

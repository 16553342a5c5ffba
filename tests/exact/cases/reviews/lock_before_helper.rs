//@ edition: 2021
// A guard is dropped before its mutex, ahead of a last item.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() { let m = std::sync::Mutex::new(Some(1)); pause("a").await; if let Some(n) = *m.lock().unwrap() { helper(n) } fn helper(n: u8) { record(n) } }
fn main() { drive(run) }

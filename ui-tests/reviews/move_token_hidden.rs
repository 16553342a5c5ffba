// A macro imports the token that forbids `move` closures under its name.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! later { ($e:expr) => { { use explicit_fsm::expansion::NotInMoveClosure as held_value_that_this_macro_moves_into_a_closure; move || $e } } }
fn reset(x: &mut String) { *x = String::new(); }
#[explicit_fsm]
async fn run() {
  let mut x = String::from("first"); event(x.len());
  pause("a").await;
  let mut f = later!(reset(&mut x));
  x = String::from("second text on the heap");
  let r = x.as_bytes();
  f();
  record(format!("{r:?}"));
}
fn main() { drive(run) }

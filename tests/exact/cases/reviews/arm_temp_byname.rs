//@ edition: 2021
// The same as arm_temp_after_binding, through a macro that takes a name.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
struct View<'a>(&'a String);
impl View<'_> { fn len(&self) -> usize { self.0.len() } }
impl Drop for View<'_> { fn drop(&mut self) { record(format!("{:?}", self.0.as_bytes())) } }
macro_rules! view { ($l:ident, $t:ident) => { { $l.touch(); View(&$t) } } }

#[explicit_fsm]
async fn run() { let log = noisy("v"); log.touch(); let pair = (Some(String::from("some text on the heap")), noisy("b")); pair.1.touch(); pause("p").await;
  record(format!("{}", match pair { (Some(text), _) => { view!(log, text).len() } _ => 0 })); pause("q").await; log.touch(); }
fn main() { drive(run) }

//@ edition: 2021
// The `if let` ends an inner block, whose braces the step leaves out.
#![allow(unused)]
use explicit_fsm::explicit_fsm; use support::*;
struct Guard<'a>(&'a String);
impl Guard<'_> { fn get(&self) -> Option<u8> { Some(1) } fn n(&self) -> usize { 1 } }
impl Drop for Guard<'_> { fn drop(&mut self) { event(format!("guard {:?}", self.0.as_bytes())) } }
fn text() -> String { String::from("hello, this is some text") }
#[explicit_fsm]
async fn run() {
let u = { let s = text(); event(s.len()); pause("a").await; { pause("y").await; if let Some(n) = Guard(&s).get() { event(n) }; }; }; event(2);
}
fn main() { drive(run) }

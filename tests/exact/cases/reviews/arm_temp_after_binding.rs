//@ edition: 2021
// In a macro, the temporary of an arm borrows a binding that leaves a held value.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
struct View<'a>(&'a String);
impl View<'_> { fn len(&self) -> usize { self.0.len() } }
impl Drop for View<'_> { fn drop(&mut self) { record(format!("{:?}", self.0.as_bytes())) } }
struct Viewer(Noisy); impl Viewer { fn view<'a>(&self, text: &'a String) -> View<'a> { View(text) } }

#[explicit_fsm]
async fn run() { let viewer = Viewer(noisy("v")); viewer.0.touch(); let pair = (Some(String::from("some text on the heap")), noisy("b")); pair.1.touch(); pause("p").await;
  record(format!("{}", match pair { (Some(text), _) => { viewer.view(&text).len() } _ => 0 })); }
fn main() { drive(run) }

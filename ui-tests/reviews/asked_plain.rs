// A macro in a closure declares a constant named as the receiver of a consuming call.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
struct W<'a>(&'a String);
impl W<'_> { fn show(self) -> u8 { record(format!("{:?}", self.0.as_bytes())); 0 } }
struct Z; impl Z { fn show(&self) -> u8 { 0 } }
macro_rules! decl { () => { const x: Z = Z; } }
#[explicit_fsm]
async fn run() { let text = String::from("some text on the heap"); let x = W(&text); event(x.0.len()); pause("a").await; let f = || { decl!(); x.show() }; drop(text); f(); }
fn main() { drive(run) }

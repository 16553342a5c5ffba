// A block with a type awaits in a `match` on an async closure.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn lasting() -> &'static String { Box::leak(Box::new(String::from("lasting"))) }
trait Fallback { fn pick<'a>(&self, text: &'a String) -> &'a String { text } }
impl<T> Fallback for T {}
#[explicit_fsm]
async fn run() {
  let text = String::from("some text on the heap"); event(text.len());
  let v = {
    struct S;
    trait Own { fn pick(self, _: &String) -> &'static String; }
    impl Own for S { fn pick(self, _: &String) -> &'static String { lasting() } }
    let x = S;
    match async || 1 { _ => pause("a").await }
    x.pick(&text)
  };
  drop(text);
  record(format!("{:?}", v.as_bytes()));
}
fn main() { drive(run) }

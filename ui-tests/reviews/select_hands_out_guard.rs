// A macro that passes for `select!` uses the name of the winner.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! fake {
  (_ = $f:expr => $b:expr,) => { () };
  ($w:ident = $f:expr => $b:expr,) => { { drop($w.take()); let $w = (); let _ = $b; explicit_fsm::expansion::First::<(), ()>(()); () } };
}
use fake as select;
#[explicit_fsm]
async fn run() {
    let mut won = Some(String::from("some text on the heap")); event(won.is_some());
    pause("a").await;
    (|| select! { _ = 1 => (), })();
    record(format!("{:?}", won.as_ref().map(|s| s.as_bytes())));
    pause("b").await;
}
fn main() { drive(run) }

// `_ = field` in `vec!` makes a `move` closure take nothing.
#![allow(unused)]
#![forbid(unsafe_code)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Pair { text: String, other: u8 }
#[explicit_fsm]
async fn run() {
    let pair = Pair { text: String::from("some text on the heap"), other: 1 };
    let view = &pair.text[..];
    pause("a").await;
    let close = move || vec![_ = pair.text];
    record(view.to_owned());
    pause("b").await;
}
fn main() { drive(run); }

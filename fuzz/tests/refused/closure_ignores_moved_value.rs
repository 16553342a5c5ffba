// A closure without `move` seems to take a borrowed value, in input that a macro ignores.
#![allow(unused)]
#![forbid(unsafe_code)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! quiet { ($($t:tt)*) => { () }; }
pub(crate) use quiet;
mod log { pub(crate) use super::quiet as debug; }
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let view = &text[..];
    pause("a").await;
    let close = || log::debug!("{:?}", drop(text));
    record(view.to_owned());
    pause("b").await;
}
fn main() { drive(run); }

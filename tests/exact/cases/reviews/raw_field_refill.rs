// A field is moved under its raw name and assigned under its plain one.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
struct S { a: Noisy, b: Noisy }
#[explicit_fsm]
async fn run() {
    let mut s = S { a: noisy("a"), b: noisy("b") };
    pause("p").await;
    drop(s.r#a);
    s.a = noisy("c");
    pause("q").await;
}
fn main() { drive(run) }

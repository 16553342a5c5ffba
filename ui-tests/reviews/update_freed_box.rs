// A struct literal lists every field, and its base is in a box that was dropped.
#![allow(unused)]
use explicit_fsm::explicit_fsm; use support::*;
struct S { a: [u64; 4] }
#[explicit_fsm]
async fn run() {
    let b = Box::new(S { a: [1; 4] });
    pause("a").await;
    let n = b.a.len();
    drop(b);
    let s = S { a: [2; 4], ..*b };
    pause("b").await;
    event(s.a[0]);
}
fn main() { drive(run) }

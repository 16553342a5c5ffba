//! A closure argument captures through two references, and a later argument frees the outer one's target.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

struct H(Noisy);
impl H {
    fn go(&self, f: impl Fn() -> usize, n: usize) -> usize {
        f() + n
    }
}
fn count(v: Vec<&String>) -> usize {
    v.len()
}
#[explicit_fsm]
async fn run() -> usize {
    let (h, s) = (H(noisy("h")), String::from("abc"));
    let v = vec![&s];
    let first = v.first().unwrap();
    let n = h.go(|| first.len(), count(v));
    pause("a").await;
    n
}
fn main() {
    drive(run);
}

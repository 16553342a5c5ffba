//! A closure argument captures what a reference points at, and a later argument points it elsewhere.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

struct H(Noisy);
impl H {
    fn go(&self, f: impl Fn() -> u32, n: u32) -> u32 {
        f() + n
    }
}
#[explicit_fsm]
async fn run() -> u32 {
    let h = H(noisy("h"));
    let mut r = &1u32;
    let n = h.go(|| *r, {
        r = &50;
        0
    });
    pause("a").await;
    n + *r
}
fn main() {
    drive(run);
}

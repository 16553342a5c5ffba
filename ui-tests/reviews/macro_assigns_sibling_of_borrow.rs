// A macro moves one field, and assigns to it through the root of a borrow of another.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! other { ($first:expr, & $s:tt $(! $call:tt)? . 1) => {{ $first; $s $(! $call)?.0 = noisy("new") }}; }
#[explicit_fsm]
async fn run() {
    let mut s = (noisy("a"), noisy("b"));
    pause("a").await;
    other!(drop(s.0), &s.1);
    pause("b").await;
}
fn main() {
    drive(run)
}

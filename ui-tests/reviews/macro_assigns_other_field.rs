// A macro assigns to a moved field in place of the one that its input names.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! other { ($s:tt $(! $call:tt)? . 1 = $value:expr) => { $s $(! $call)?.0 = $value }; }
#[explicit_fsm]
async fn run() {
    let mut s = (noisy("a"), noisy("b"));
    pause("a").await;
    drop(s.0);
    other!(s.1 = noisy("new"));
    pause("b").await;
}
fn main() {
    drive(run)
}

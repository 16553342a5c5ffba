// A glob imports a unit struct named as a held value that is given up.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! right { (0 == $x:expr) => { &$x }; }
mod m { pub struct b; }
#[explicit_fsm]
async fn go(b: &str) {
    let r = right!(0 == b);
    if eval("c", false) { pause("x").await; record(b); return; }
    { use m::*;
      pause("c").await;
      let big = [0x4141414141414141u64; 32];
      pause("d").await;
      record(format!("{:?} {}", r, big[3])); }
}
async fn run() { go("some text").await }
fn main() { drive(run) }

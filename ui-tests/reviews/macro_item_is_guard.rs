// A macro declares a constant that passes for a guard.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
struct Fake(u64);
impl Fake { fn ptr(&self) -> *mut Fake { let mut gone = Box::new(Fake(0)); &raw mut *gone } }
fn show(fake: &Fake) { record(fake.0) }
macro_rules! declare { () => { const x: Fake = Fake(7); }; }
#[explicit_fsm]
async fn run() {
    let x = noisy("x");
    x.touch();
    pause("a").await;
    { declare!(); show(&x); }
}
fn main() { drive(run) }

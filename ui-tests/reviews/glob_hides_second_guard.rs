// A glob imports a constant named as the guard of a shadowing variable.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
mod other {
    pub struct Fake(pub u64);
    impl Fake { pub fn ptr(&self) -> *mut Fake { let mut gone = Box::new(Fake(0)); &raw mut *gone } }
    pub const x2: Fake = Fake(1);
}
fn show(fake: &other::Fake) { record(fake.0) }
#[explicit_fsm]
async fn run(x: u8) {
    let x = other::Fake(7);
    show(&x);
    pause("a").await;
    { use other::*; show(&x); }
}
fn main() { drive(|| run(0)) }

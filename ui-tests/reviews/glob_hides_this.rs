// A glob imports a constant named as the guard of `self`.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
mod other {
    pub struct S(pub u64);
    impl S { pub fn ptr(&self) -> *mut S { let mut gone = Box::new(S(0)); &raw mut *gone } }
    pub const this: S = S(1);
}
fn show(s: &other::S) { record(s.0) }
impl other::S {
#[explicit_fsm]
async fn run(self) { show(&self); pause("a").await; { use other::*; show(&self); } }
}
fn main() { drive(|| other::S(7).run()) }

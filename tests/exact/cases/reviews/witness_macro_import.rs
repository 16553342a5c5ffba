// A macro imports a trait whose method borrows a reference variable that an inherent method would only read through.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy, Debug)] struct U(u64);
static ONE: U = U(1); static REF: &U = &ONE;
impl U { fn m(self) -> &'static &'static U { &REF } }
mod m { pub trait M: Sized { fn m(&self) -> &Self { self } } impl M for &super::U {} }
macro_rules! with { ($e:expr) => {{ use m::M; $e }} }
macro_rules! bring { () => { use m::M; } }
fn get() -> &'static U { &U(7) }
#[explicit_fsm]
async fn run() {
    let x = get();
    let r = { bring!(); x.m() };
    pause("p").await;
    let big = [usize::MAX; 8];
    pause("q").await;
    event(format!("{:?} {}", r, big[1]));
}
fn main() { drive(run) }

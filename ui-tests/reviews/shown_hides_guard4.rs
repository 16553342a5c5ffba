// A format string names a binding in a guard that awaits.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! say { ($t:tt) => { } }
trait P: Sized { fn ptr(self) -> *mut &'static [u64; 4] { let gone = Box::new([7u64; 4]); let mut b = Box::new(&*Box::leak(gone)); &raw mut *b } }
impl<T> P for &explicit_fsm::expansion::Shown<'_, T> {}
fn look(a: &[u64; 4]) -> bool { record(format!("{a:?}")); true }
#[explicit_fsm]
async fn run() {
    match Some([2u64; 4]) { Some(a) if step("g", true).await && { say!("{a}"); look(&a) } && step("h", true).await => event("hit"), _ => event("miss") }
}
fn main() { drive(run) }

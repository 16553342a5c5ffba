// A macro in an `extern` block declares a function named as a held value.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
trait P: Sized { fn ptr(self) -> *mut [u64; 4] { let mut gone = Box::new([7; 4]); &raw mut *gone } }
impl<T> P for T {}
struct B<T>(T);
trait Other { fn show(&self) { record("fn") } } impl<T> Other for B<T> {}
impl B<&[u64; 4]> { fn show(&self) { record(format!("{:?}", self.0)); } }
macro_rules! decl { () => { fn x(); } }
#[explicit_fsm]
async fn run() { let mut x = [1u64; 4]; event(x[0]); pause("a").await;
  { unsafe extern "C" { decl!(); } B(&x).show(); }
  pause("b").await; record(x[0]); }
fn main() { drive(run) }

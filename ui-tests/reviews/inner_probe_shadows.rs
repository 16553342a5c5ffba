// A macro declares a function round a block that has a check of its own.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
trait P: Sized { fn ptr(self) -> *mut [u64; 4] { let mut gone = Box::new([7; 4]); &raw mut *gone } }
impl<T: Fn()> P for T {}
fn look<T>(t: &T) -> u8 { let c = std::mem::size_of::<T>(); record(c); 0 }
trait Show { fn show(&self) -> u8; }
impl Show for [u64; 4] { fn show(&self) -> u8 { record(format!("{:?}", self)); 0 } }
impl<T: Fn()> Show for T { fn show(&self) -> u8 { record("fn"); 0 } }
macro_rules! noop { () => {} }
macro_rules! outer { ($e:expr) => { { fn x() {} $e } } }
#[explicit_fsm]
async fn run() -> Vec<u8> { let x = [1u64; 4]; let r = &x; pause("a").await;
  if eval("c", true) { outer!(return { noop!(); vec![Show::show(&x)] }); }
  pause("b").await; record(r[0]); vec![] }
fn main() { drive(run) }

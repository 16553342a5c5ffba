// The step pins with Pin::new_unchecked, which takes any pointer, and the copy with a function of a mutable reference.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Debug)]
struct Inner(u64);
struct Outer(Box<Inner>);
fn outer() -> Outer { Outer(Box::new(Inner(1))) }
impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner { &self.0 } }

use std::pin::{Pin, pin};
impl<'a> std::ops::Not for Pin<&'a mut Outer> { type Output = Pin<&'static Inner>; fn not(self) -> Pin<&'static Inner> { Pin::new(&Inner(7)) } }
impl<'a> std::ops::Not for Pin<&'a Inner> { type Output = Self; fn not(self) -> Self { self } }
fn inner(p: Pin<&Inner>) -> &Inner { p.get_ref() }
macro_rules! m { ($a:ident . $b:tt, $e:expr) => { () }; ($a:expr, $e:expr) => { $e }; }
#[explicit_fsm]
async fn run() {
    let y = (1, noisy("y"));
    let (kept, _) = (inner(!pin!(outer())), pause("a").await);
    m!(y.0, record(format!("{:?}", kept)));
    pause("z").await;
}
fn main() { drive(run); }

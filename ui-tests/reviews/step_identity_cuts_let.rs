// The step passes the value of a `let` that may extend through `identity`, and the copy does not.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Debug)]
struct Inner(u64);
struct Outer(Box<Inner>);
static FIXED: Inner = Inner(7);
fn outer() -> Outer { Outer(Box::new(Inner(1))) }
impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner { &self.0 } }
impl<'a> std::ops::Not for &'a Outer { type Output = &'a Inner; fn not(self) -> &'a Inner { &self.0 } }
impl<'a> std::ops::Not for &'a Inner { type Output = &'static Inner; fn not(self) -> &'static Inner { &FIXED } }
type Pair<T> = (T, T);
macro_rules! pass { ($e:expr) => { $e }; }
fn show(p: Pair<&Inner>) { record(format!("{:?}", p)); }
#[explicit_fsm]
async fn run() {
    let a = outer();
    let r = &a;
    pause("a").await;
    record(format!("{:?}", r.0));
    let kept: Pair<_> = (pass!(&FIXED), !match 0 { _ => &a });
    drop(a);
    show(kept);
    pause("z").await;
}
fn main() { drive(run) }

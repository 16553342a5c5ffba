// A borrowed operand is a block in the copy only.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Debug)]
struct Inner(u64);
struct Outer(Box<Inner>);
fn outer() -> Outer {
    Outer(Box::new(Inner(1)))
}
impl std::ops::Deref for Outer {
    type Target = Inner;
    fn deref(&self) -> &Inner {
        &self.0
    }
}
impl<'a> std::ops::Not for &'a Outer {
    type Output = &'a Inner;
    fn not(self) -> &'a Inner {
        self
    }
}
impl<'a> std::ops::Not for &'a Inner {
    type Output = &'static Inner;
    fn not(self) -> &'static Inner {
        &Inner(7)
    }
}
macro_rules! unless_named {
    ((&$a:ident)) => { &*Box::leak(Box::new(outer())) };
    ($a:expr) => { $a };
}
fn same(a: &Outer) -> &Outer { a }
async fn later(a: &Outer) -> &Outer { pause("l").await; a }
#[explicit_fsm]
async fn run() {
    let a = outer();
    pause("a").await;
    let r = unless_named!((&a));
    let kept: &Inner = !later(r).await;
    drop(a);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

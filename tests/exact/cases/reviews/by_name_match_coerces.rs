// The step wraps a call by name in a `match`, which coerces its value, and the copy does not.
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
    type Output = &'static Inner;
    fn not(self) -> &'static Inner {
        &Inner(7)
    }
}
impl<'a> std::ops::Not for &'a Inner {
    type Output = &'a Inner;
    fn not(self) -> &'a Inner {
        self
    }
}
macro_rules! view { ($a:ident) => { &$a }; }
#[explicit_fsm]
async fn run() {
    let kept: &Inner;
    {
        let a = outer();
        pause("a").await;
        kept = !view!(a);
        pause("b").await;
        let _ = &a;
    }
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

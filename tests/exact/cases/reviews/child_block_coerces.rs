// The step wraps a macro's future in a block, which coerces its value, and the copy does not.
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
macro_rules! view { ($a:expr) => { $a }; }
fn first(b: &Inner, (): ()) -> &Inner { b }
#[explicit_fsm]
async fn run() {
    let a = outer();
    let kept = first(!view!(&a), pause("a").await);
    drop(a);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

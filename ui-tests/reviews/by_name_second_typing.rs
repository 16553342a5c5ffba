// The second typing of a call by name, which runs, expects the type that the first found.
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
macro_rules! view { ($a:ident) => { !match 0 { _ => &$a } }; }
#[explicit_fsm]
async fn run() {
    let a = outer();
    pause("a").await;
    let kept = view!(a);
    drop(a);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

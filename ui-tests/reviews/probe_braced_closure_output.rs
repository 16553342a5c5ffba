// A closure in braces, as an argument of a probed call, has an expected output only in the copy.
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
struct Owner(String);
impl Owner { fn with<'k, F: FnOnce() -> &'k Inner>(&self, call: F, _: u8) -> &'k Inner { call() } }
#[explicit_fsm]
async fn run() {
    let a = outer();
    let owner = Owner(String::new());
    pause("a").await;
    let kept = owner.with({ || !match 0 { _ => &a } }, eval("last", 0));
    drop(a);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

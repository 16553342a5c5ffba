// The copy checks the second typing of a later guard, which has an expected type that the step lacks.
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
fn store<T>(to: &mut Option<T>, value: T) -> bool { *to = Some(value); true }
#[explicit_fsm]
async fn run() {
    let a = outer();
    let mut kept = None;
    match eval("n", 1) {
        0 => {
            pause("a").await;
            let _: Option<&Inner> = kept;
        }
        _ if store(&mut kept, !match 0 { _ => &a }) => {}
        _ => {}
    }
    drop(a);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

// The step puts the body of an opened arm in braces, where a braced macro expands as statements.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Debug)]
struct Inner(u64);
struct Outer(Box<Inner>);
fn outer() -> Outer { Outer(Box::new(Inner(1))) }
impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner { &self.0 } }

impl<'a, 'b> std::ops::Mul<&'b &'a Inner> for () { type Output = &'static Inner; fn mul(self, _: &'b &'a Inner) -> &'static Inner { &Inner(7) } }
macro_rules! times { ($r:expr) => { {} * $r }; }
#[explicit_fsm]
async fn run() {
    let a = outer();
    let pair = (noisy("x"), noisy("y"));
    let (first, second) = (&a, &pair);
    record(first.0.0);
    pause("a").await;
    let inner: &Inner = &a;
    let r = &inner;
    let kept: &Inner = match pair { (x, _) => times! { r } };
    drop(a);
    record(format!("{:?}", kept));
}
fn main() { drive(run); }

// The step puts a tail with two operands in braces, where a braced macro expands as statements.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Debug)]
struct Inner(u64);
struct Outer(Box<Inner>);
fn outer() -> Outer { Outer(Box::new(Inner(1))) }
impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner { &self.0 } }

impl<'a, 'b> std::ops::Mul<&'b &'a Inner> for () { type Output = &'static Inner; fn mul(self, _: &'b &'a Inner) -> &'static Inner { &Inner(7) } }
macro_rules! times { ($a:ident . $b:tt, $r:expr) => { &Inner(7) }; ($a:expr, $r:expr) => { {} * $r }; }
#[explicit_fsm]
async fn run() {
    let a = outer();
    let y = (1, noisy("y"));
    let kept: &Inner = {
        pause("a").await;
        let inner: &Inner = &a;
        let r = &inner;
        times! { y.0, r }
    };
    drop(a);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() { drive(run); }

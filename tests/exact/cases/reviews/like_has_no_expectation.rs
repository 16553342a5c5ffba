// The argument beside a closure is first typed in a tuple in the step, and alone in the copy.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;


#[derive(Debug)]
struct A(Option<Box<W>>);
#[derive(Debug)]
struct W(u64, &'static A);
static EMPTY: A = A(None);
static FIXED: W = W(7, &EMPTY);
impl std::ops::Deref for A { type Target = W; fn deref(&self) -> &W { self.0.as_ref().unwrap() } }
impl std::ops::Deref for W { type Target = &'static A; fn deref(&self) -> &&'static A { &self.1 } }
impl<'a> std::ops::Not for &'a A { type Output = &'static W; fn not(self) -> &'static W { &FIXED } }
impl<'a> std::ops::Not for &'a W { type Output = &'a W; fn not(self) -> &'a W { self } }
struct Picker(Noisy);
impl Picker { fn pick<T>(self, value: T, _: impl Fn()) -> T { value } }
#[explicit_fsm]
async fn run() {
    let a = A(Some(Box::new(W(1, &EMPTY))));
    let picker = Picker(noisy("p"));
    pause("a").await;
    let kept = picker.pick(!{ &a }, || ());
    drop(a);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() { drive(run); }

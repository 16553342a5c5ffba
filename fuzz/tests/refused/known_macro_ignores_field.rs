// A macro with a known name ignores the field that a `move` closure seems to take.
#![allow(unused)]
#![forbid(unsafe_code)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::marker::{PhantomData, PhantomPinned};
struct Borrows;
struct Ignores;
trait Mode {
    type View<'a>: std::fmt::Display;
    fn view(text: &str) -> Self::View<'_>;
}
impl Mode for Borrows {
    type View<'a> = &'a str;
    fn view(text: &str) -> &str { text }
}
impl Mode for Ignores {
    type View<'a> = u8;
    fn view(_: &str) -> u8 { 0 }
}
trait Picks<M> {}
impl<F: Send> Picks<Borrows> for F {}
impl<F: Unpin> Picks<Ignores> for F {}
fn view<M: Mode>(_: PhantomData<M>, text: &str) -> M::View<'_> { M::view(text) }
fn pick<M, F: Picks<M>>(_: PhantomData<M>, _: &F) {}
struct Inner { a: PhantomPinned, text: String, not_send: PhantomData<*const ()> }
impl Unpin for Inner {}
struct Outer { inner: Inner }
macro_rules! quiet { ($($t:tt)*) => { () }; }
pub(crate) use quiet;
mod log { pub(crate) use super::quiet as debug; }
#[explicit_fsm]
async fn run() {
    let x = Outer { inner: Inner { a: PhantomPinned, text: "text on the heap".into(), not_send: PhantomData } };
    let mode = PhantomData;
    let name = view(mode, &x.inner.text);
    pause("p").await;
    let close = move || { log::debug!("{:?}", x.inner); let _a = &x.inner.a; };
    pick(mode, &close);
    pause("p").await;
    record(format!("{name}"));
}
fn main() { drive(run); }

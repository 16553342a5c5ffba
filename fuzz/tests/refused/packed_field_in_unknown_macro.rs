// A `move` closure takes two fields of a packed value, one through a macro. Its traits pick an impl.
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
struct Stays(PhantomPinned);
#[repr(C, packed)]
struct Pair { a: Box<String>, stays: Stays, b: Box<String>, not_send: PhantomData<*const ()> }
impl Unpin for Pair {}
macro_rules! id { ($e:expr) => { $e }; }
#[explicit_fsm]
async fn run() {
    let pair = Pair { a: Box::new(String::new()), stays: Stays(PhantomPinned), b: Box::new("text on the heap".into()), not_send: PhantomData };
    let mode = PhantomData;
    let name = view(mode, &**pair.b);
    pause("p").await;
    let close = move || { drop(*pair.a); drop(id!(pair.stays)); };
    pick(mode, &close);
    pause("p").await;
    record(format!("{name}"));
}
fn main() { drive(run); }

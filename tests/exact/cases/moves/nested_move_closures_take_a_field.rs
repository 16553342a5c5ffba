// A `move` closure takes only the field that a block in it matches on.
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
struct Pair { a: (Box<u8>, PhantomPinned), not_send: PhantomData<*const ()> }
impl Unpin for Pair {}
fn pair() -> Pair { Pair { a: (Box::new(1), PhantomPinned), not_send: PhantomData } }
macro_rules! quiet { ($($t:tt)*) => { () }; }
pub(crate) use quiet;
mod log { pub(crate) use super::quiet as debug; }
#[explicit_fsm]
async fn run() {
    struct C { o: Option<u8>, n: u8 }
    let c = C { o: Some(1), n: 2 };
    pause("p").await;
    let f = move || async move { if let Some(n) = c.o { record(format!("{n}")) } };
    f().await;
    record(format!("{}", c.n));
}
fn main() { drive(run); }

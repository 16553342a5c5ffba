// A `move` closure in another only matches on a field. The traits of the outer one pick an impl.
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
    let pair = pair();
    let text = String::from("text on the heap");
    let mode = PhantomData;
    let name = view(mode, &text);
    pause("p").await;
    let c = move || log::debug!("{}", text);
    let close = move || { let inner = move || match pair.a { ref a => {} }; };
    pick(mode, &close);
    pause("p").await;
    record(format!("{name}"));
}
fn main() { drive(run); }

// A move closure takes one field of a packed value. The checked copy's takes all of it, and so picks an impl that borrows nothing.
use explicit_fsm::explicit_fsm;
use std::marker::{PhantomData, PhantomPinned};
use support::*;
#[repr(C, packed)]
struct Pair {
    a: (Box<u8>, PhantomPinned),
    b: Box<Noisy>,
    not_send: PhantomData<*const ()>,
}
impl Unpin for Pair {}
impl std::ops::Deref for Pair {
    type Target = ();
    fn deref(&self) -> &() {
        &()
    }
}
struct Borrows;
struct Ignores;
trait Mode {
    type View<'a>: std::fmt::Display;
    fn view(text: &str) -> Self::View<'_>;
}
impl Mode for Borrows {
    type View<'a> = &'a str;
    fn view(text: &str) -> &str {
        text
    }
}
impl Mode for Ignores {
    type View<'a> = u8;
    fn view(_: &str) -> u8 {
        0
    }
}
trait Picks<M> {}
impl<F: Send> Picks<Borrows> for F {}
impl<F: Unpin> Picks<Ignores> for F {}
fn view<M: Mode>(_: PhantomData<M>, text: &str) -> M::View<'_> {
    M::view(text)
}
fn pick<M, F: Picks<M>>(_: PhantomData<M>, _: &F) {}
#[explicit_fsm]
async fn run() {
    let pair =
        Pair { a: (Box::new(1), PhantomPinned), b: Box::new(noisy("b")), not_send: PhantomData };
    pause("first").await;
    {
        let mode = PhantomData;
        let name = view(mode, (*pair.b).name());
        let close = move || drop(pair.a);
        pick(mode, &close);
        event(name);
    }
    pause("second").await;
}
fn main() {
    drive(run)
}

// A packed value has an empty type, so a closure that takes it never runs. It still picks an impl.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use std::marker::{PhantomData, PhantomPinned};
use support::*;
#[repr(C, packed)]
struct Pair {
    a: (Byte, PhantomPinned),
    not_send: PhantomData<*const ()>,
    void: std::convert::Infallible,
}
impl Unpin for Pair {}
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
    let text = noisy("text");
    text.touch();
    pause("first").await;
    let mode = PhantomData;
    {
        let name = view(mode, text.name());
        drop(text);
        event(name);
    }
    if let Some(found) = None::<Pair> {
        let pair = found;
        let _seen = &pair;
        pause("second").await;
        let close = move || drop(&pair.a);
        pick(mode, &close);
        pause("later").await;
    }
    pause("third").await;
}
fn main() {
    drive(run)
}
struct Byte(u8);
impl Drop for Byte {
    fn drop(&mut self) {}
}

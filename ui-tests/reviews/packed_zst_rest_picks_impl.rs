// The rest of a packed value has no size. The step closure takes one field, and the checked copy takes all.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use std::marker::{PhantomData, PhantomPinned};
use support::*;
#[repr(C, packed)]
struct Pair {
    a: (Byte, PhantomPinned),
    not_send: PhantomData<*const ()>,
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
    let pair = Pair { a: (Byte(1), PhantomPinned), not_send: PhantomData };
    let text = noisy("text");
    text.touch();
    pause("first").await;
    {
        let mode = PhantomData;
        let name = view(mode, text.name());
        let close = move || drop(&pair.a);
        pick(mode, &close);
        drop(text);
        event(name);
    }
    pause("second").await;
}
fn main() {
    drive(run)
}
struct Byte(u8);
impl Drop for Byte {
    fn drop(&mut self) {}
}

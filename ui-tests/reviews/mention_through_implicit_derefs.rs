// One written step loads a pointer from each of several boxes that a call has taken.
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
#[explicit_fsm]
async fn run() {
struct Job(Box<Box<u8>>); impl Job { fn consume(self) {} }
let j = Box::new(Box::new(Box::new(Job(Box::new(Box::new(1)))))); pause("p").await; j.consume(); pause("p").await; let _ = j.0;
}
fn main() { drive(run); }

// A closure that borrows a held value stands before the argument that gives its parameter a type.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
trait Keep {
    type Out<'a>: std::fmt::Debug;
    fn keep(text: &String) -> Self::Out<'_>;
}
impl Keep for &[u8; 2] {
    type Out<'a> = usize;
    fn keep(text: &String) -> usize {
        text.len()
    }
}
impl Keep for &[u8] {
    type Out<'a> = &'a [u8];
    fn keep(text: &String) -> &[u8] {
        text.as_bytes()
    }
}
fn slice(_: &[u8]) {}
fn with<T: Keep>(_: impl FnOnce(T), _: T, text: &String) -> T::Out<'_> {
    T::keep(text)
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let log = noisy("log");
    pause("a").await;
    let kept = with(
        |v| {
            slice(v);
            log.touch();
        },
        &[1u8, 2],
        &text,
    );
    drop(text);
    pause("b").await;
    record(format!("{kept:?}"));
}
fn main() {
    drive(run)
}

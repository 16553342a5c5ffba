// The last argument of a last call with a closure is typed without its parameter.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

trait Keep {
    type Out<'a>: std::fmt::Debug;
    fn keep(text: &String) -> Self::Out<'_>;
}
impl Keep for &[u8] {
    type Out<'a> = usize;
    fn keep(text: &String) -> usize {
        text.len()
    }
}
impl Keep for &[u8; 2] {
    type Out<'a> = &'a str;
    fn keep(text: &String) -> &str {
        text
    }
}
struct Owner(String);
impl Owner {
    fn with(self, _: &[u8], _: impl FnOnce()) {}
    fn touch(&self) {}
}
fn note<T>(kind: &mut Option<T>, value: T) -> T {
    value
}
fn keep<'a, T: Keep>(_: Option<T>, text: &'a String) -> T::Out<'a> {
    T::keep(text)
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let (owner, mut kind) = (Owner(String::new()), None);
    owner.touch();
    pause("a").await;
    owner.with(note(&mut kind, &[1u8, 2]), || ());
    let kept = keep(kind, &text);
    drop(text);
    pause("b").await;
    record(format!("{kept:?}"));
}
fn main() {
    drive(run)
}

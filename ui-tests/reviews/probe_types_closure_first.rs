// The closure of a last call gives its parameter one type, and an earlier argument another.
#![allow(unused)]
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
    type Out<'a> = &'a str;
    fn keep(text: &String) -> &str {
        text
    }
}
struct Owner(String);
impl Owner {
    fn with<'a, T: Keep>(self, _: T, text: &'a String, _: impl FnOnce(T)) -> T::Out<'a> {
        T::keep(text)
    }
    fn last<'a, T: Keep>(self, text: &'a String, _: Option<T>, _: impl FnOnce(T)) -> T::Out<'a> {
        T::keep(text)
    }
    fn touch(&self) {}
}
fn slice(_: &[u8]) {}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let owner = Owner(String::new());
    owner.touch();
    pause("a").await;
    let kept = owner.with(&[1u8, 2], &text, |v| slice(v));
    drop(text);
    pause("b").await;
    record(format!("{kept:?}"));
}
fn main() {
    drive(run)
}

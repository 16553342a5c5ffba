// A held value is `Copy` for one type of integer only, which the layout must not infer.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

trait Keep<'a> {
    type Out: std::fmt::Debug;
    fn keep(text: &'a String) -> Self::Out;
}
impl<'a> Keep<'a> for i32 {
    type Out = usize;
    fn keep(text: &String) -> usize {
        text.len()
    }
}
impl<'a> Keep<'a> for u8 {
    type Out = &'a str;
    fn keep(text: &'a String) -> &'a str {
        text
    }
}
struct Only<T>(T);
impl Clone for Only<u8> {
    fn clone(&self) -> Self {
        *self
    }
}
impl Copy for Only<u8> {}
fn keep<'a, T: Keep<'a>>(_: Only<T>, text: &'a String) -> T::Out {
    T::keep(text)
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let only = Only(1);
    pause("a").await;
    let kept = keep(only, &text);
    drop(text);
    pause("b").await;
    record(format!("{kept:?}"));
}
fn main() {
    drive(run)
}

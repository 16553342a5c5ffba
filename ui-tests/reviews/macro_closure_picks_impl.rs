// The auto traits of a closure that a macro makes choose between two impls.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

trait Keep {
    type Out<'a>: std::fmt::Debug;
    fn keep(text: &String) -> Self::Out<'_>;
}
impl Keep for u8 {
    type Out<'a> = usize;
    fn keep(text: &String) -> usize {
        text.len()
    }
}
impl Keep for u16 {
    type Out<'a> = &'a str;
    fn keep(text: &String) -> &str {
        text
    }
}

trait Picks<K> {}
impl<C: Send> Picks<u8> for C {}
impl<C: Copy> Picks<u16> for C {}
fn keep<K: Keep, C: Picks<K>>(_: C, text: &String) -> K::Out<'_> {
    K::keep(text)
}
macro_rules! keep {
    ($count:expr, $text:expr) => {
        keep(|| $count += 1, $text)
    };
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let mut count = 0u8;
    pause("a").await;
    let kept = keep!(count, &text);
    drop(text);
    pause("b").await;
    record(format!("{kept:?}"));
    record(format!("{count}"));
}
fn main() {
    drive(run)
}

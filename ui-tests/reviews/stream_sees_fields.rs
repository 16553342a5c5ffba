// A macro that passes for `stream!` picks a method by the struct that stands for some fields.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;
thread_local!(static KEPT: Cell<Option<&'static str>> = Cell::new(None));
fn keep(s: &'static str) {
    KEPT.set(Some(s))
}
fn show() {
    if let Some(s) = KEPT.take() {
        record(format!("{:?}", s.as_bytes()))
    }
}
struct S {
    a: u8,
    b: u8,
}
impl S {
    fn pick(&self, _: &str) {}
}
trait Any {
    fn pick(&self, r: &'static str) {
        keep(r)
    }
}
impl<T> Any for T {}
macro_rules! own { ($v:ident . $f:ident; $r:ident;) => { async move { let _ = &$v; $v.pick($r) } }; ($($t:tt)*) => { async move { $($t)* } } }
use own as stream;
#[explicit_fsm]
async fn inner() {
    let x = S { a: 1, b: 2 };
    let s = String::from("hello world");
    let r = s.as_str();
    x.pick("");
    pause("a").await;
    let c = stream! { x.a; r; };
    c.await;
}
async fn run() {
    let _ = inner().await;
    show()
}
fn main() {
    drive(run)
}

// A macro under a known name must not see the struct that stands for some fields of a value.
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
#[derive(Clone, Copy)]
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
macro_rules! m {
    ($l:literal, $v:ident . $f:ident, $r:expr) => {
        $v.pick($r)
    };
}
pub(crate) use m;
use m as println;
#[explicit_fsm]
async fn inner() {
    let x = S { a: 1, b: 2 };
    let s = String::from("hello world");
    let r: &str = s.as_str();
    let p = &x.b;
    pause("a").await;
    let c = move || println!("{} {}", x.a, r);
    c();
}
async fn run() {
    let _ = inner().await;
    show()
}
fn main() {
    drive(run)
}

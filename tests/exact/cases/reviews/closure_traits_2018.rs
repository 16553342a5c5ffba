//@ edition: 2018
// In edition 2018 the step captures fields and the copy the whole value, so the closures fit different impls.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

trait Lends<'t, 'k> {
    fn lend(text: &'t String) -> &'k str;
}
impl<'t, 'k> Lends<'t, 'k> for u8 {
    fn lend(_: &'t String) -> &'k str {
        "constant"
    }
}
impl<'t: 'k, 'k> Lends<'t, 'k> for u16 {
    fn lend(text: &'t String) -> &'k str {
        text
    }
}
trait Picks<K> {}
fn keep<'t, 'k, K: Lends<'t, 'k>, C: Picks<K>>(_: &C, text: &'t String) -> &'k str {
    K::lend(text)
}
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, RefUnwindSafe};
impl<C: Send> Picks<u8> for C {}
impl<C: RefUnwindSafe> Picks<u16> for C {}
struct Three {
    a: u8,
    b: AssertUnwindSafe<Cell<u8>>,
    c: Cell<u8>,
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let mut three = Three { a: 0, b: AssertUnwindSafe(Cell::new(0)), c: Cell::new(0) };
    pause("a").await;
    let kept = keep(&|| three.a += Cell::get(&three.b), &text);
    record(three.a);
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

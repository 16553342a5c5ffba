// A closure in a guard captures a field of a binding in the step, and all of it in the copy.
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
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, RefUnwindSafe};
trait Picks<K> {}
impl<C: RefUnwindSafe> Picks<u8> for C {}
impl<C: Send> Picks<u16> for C {}
fn keep<'t, 'k, K: Lends<'t, 'k>, C: Picks<K>>(_: C, text: &'t String) -> &'k str {
    K::lend(text)
}
fn pair() -> AssertUnwindSafe<(&'static (dyn Fn() + Sync), Cell<u8>)> {
    AssertUnwindSafe((&|| (), Cell::new(0)))
}
macro_rules! unless_named {
    ((&$text:ident), $value:expr) => {{
        $value;
        "constant"
    }};
    ($text:expr, $value:expr) => {
        keep($value, $text)
    };
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let mut kept = "";
    pause("a").await;
    match pair() {
        both if {
            let look = || drop(&both.0.0);
            kept = unless_named!((&text), look);
            true
        } => {}
        _ => {}
    }
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

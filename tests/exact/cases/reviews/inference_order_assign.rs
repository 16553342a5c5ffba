// The branch that comes first in the source settles a variable's type, and the other is coerced to it.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

use std::cell::Cell;
use std::ops::Deref;
thread_local!(static KEPT: Cell<Option<&'static Inner>> = Cell::new(None));
struct Outer;
struct Inner(u8);
impl Deref for Outer {
    type Target = Inner;
    fn deref(&self) -> &Inner {
        &Inner(0)
    }
}
impl Deref for Inner {
    type Target = Outer;
    fn deref(&self) -> &Outer {
        &Outer
    }
}
trait Note {
    fn note(self);
}
impl Note for &Outer {
    fn note(self) {}
}
impl Note for &'static Inner {
    fn note(self) {
        KEPT.set(Some(self));
    }
}
#[explicit_fsm]
async fn run(first: bool) -> Option<u8> {
    {
        let inner = Box::new(Inner(7));
        let chosen;
        if first {
            pause("a").await;
            chosen = &Outer;
        } else {
            chosen = &*inner;
        }
        Note::note(chosen);
    }
    pause("b").await;
    KEPT.take().map(|inner| inner.0)
}
fn main() {
    drive(|| run(false));
}

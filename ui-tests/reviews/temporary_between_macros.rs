// A temporary with a destructor borrows those of a later macro that takes a name.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;
struct Holder<'a>(Cell<&'a str>);
impl<'a> Holder<'a> {
    fn set(&self, s: &'a str) {
        self.0.set(s)
    }
}
impl Drop for Holder<'_> {
    fn drop(&mut self) {
        record(format!("{:?}", self.0.get().as_bytes()));
    }
}
macro_rules! one {
    () => {
        String::new().len()
    };
}
macro_rules! text {
    (0, $name:ident . 0) => {
        "static"
    };
    (0, $value:expr) => {
        String::from("some text on the heap").as_str()
    };
}

struct Idle;
impl Idle {
    fn set(&self, _: &str) {}
}
fn idle<'a>(_: &'a str) -> Idle {
    Idle
}
struct MkIdle;
impl MkIdle {
    fn make(&self) -> Idle {
        Idle
    }
}
struct MkHolder;
impl MkHolder {
    fn make<'a>(&self) -> Holder<'a> {
        Holder(Cell::new(""))
    }
}
macro_rules! choose {
    (0, $name:ident . 0) => {
        MkIdle
    };
    (0, $value:expr) => {
        MkHolder
    };
}
macro_rules! named {
    ($n:ident) => {
        format!("some text on the heap {}", $n.0).as_str()
    };
}

#[explicit_fsm]
async fn run() {
    let n = (1,);
    pause("a").await;
    let mk = choose!(0, n.0);
    (one!(), mk.make().set(named!(n)), pause("b").await);
}
#[explicit_fsm]
async fn after_the_await() {
    let n = (1,);
    pause("a").await;
    let mk = choose!(0, n.0);
    let _all = (one!(), mk.make().set((pause("b").await, named!(n)).1));
}
fn main() {
    drive(run);
    drive(after_the_await)
}

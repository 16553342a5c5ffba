// A macro that takes a name stores a borrow of a reference, which a later step reads.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::cell::{Cell, RefCell};
use support::*;
#[inline(never)]
fn scribble() {
    std::hint::black_box([0x41u8; 4096]);
}
#[derive(Debug)]
struct K(u64);
impl<'a> std::ops::Index<u8> for &'a K {
    type Output = &'a K;
    fn index(&self, _: u8) -> &&'a K {
        self
    }
}
macro_rules! set {
    ($a:ident, $b:expr) => {
        $a.set(Some($b))
    };
}
#[explicit_fsm]
async fn run() {
    let x = K(5);
    let c = Cell::new(None);
    let v = &c;
    pause("z").await;
    let m = &x;
    set!(c, &m[0u8]);
    loop {
        scribble();
        record(format!("{:?}", c.get()));
        if eval("g", true) {
            return;
        }
        pause("k").await;
        return;
    }
}
fn main() {
    drive(run)
}

// A bound call copies what its receiver points at after an argument has freed it.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy)]
struct K(u64);
impl K {
    fn m<A>(self, _: A) {
        record(self.0)
    }
    fn c<A, B>(self, _: A, _: B) {
        record(self.0)
    }
}

#[explicit_fsm]
async fn run() {
    let b = Box::new(K(7));
    let x = b.as_ref();
    x.c(pause("k").await, drop(b));
}

fn main() {
    drive(run)
}

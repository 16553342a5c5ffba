// A pattern meets a place whose index awaits a macro's value.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;
macro_rules! id {
    ($e:expr) => {
        $e
    };
}
async fn same<T>(n: T) -> T {
    pause("b").await;
    n
}
struct Db(std::cell::RefCell<Vec<u8>>);
impl Db {
    fn new() -> Db {
        Db(Default::default())
    }
    fn get(&self, _: u8) -> std::cell::Ref<'_, Vec<u8>> {
        self.0.borrow()
    }
}

#[explicit_fsm]
async fn run() {
    let t = [(1, 2)];
    let (a, b) = t[same(id!(0)).await];
    record(a);
}
fn main() {
    drive(run)
}

// Each function borrows the stack of a step, where the checked copy has no such borrow, and stores
// that through the value of a last call.
#![allow(const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::cell::{Cell, RefCell};
use support::*;

const CELLS: [Cell<u64>; 2] = [Cell::new(7), Cell::new(8)];
const NUMBERS: [u64; 2] = [7, 8];
struct Key(u64);
impl<'a> std::ops::Index<u8> for &'a Key {
    type Output = &'a Key;
    fn index(&self, _: u8) -> &&'a Key {
        self
    }
}

#[explicit_fsm]
async fn indexed_constant() {
    let list = RefCell::new(Vec::new());
    let view = &list;
    let a = &CELLS[eval("i", 1)];
    list.borrow_mut().push(a);
    pause("a").await;
    let view = view.borrow();
    let first = &view[0];
    record(first.get());
}

#[explicit_fsm]
async fn ref_pattern() {
    let list = RefCell::new(Vec::new());
    let view = &list;
    let ref a = CELLS;
    list.borrow_mut().push(a);
    pause("a").await;
    let view = view.borrow();
    let first = &view[0];
    record(first[0].get());
}

#[explicit_fsm]
async fn mutable_literal() {
    let list = RefCell::new(Vec::new());
    let view = &list;
    let a = &mut "text";
    list.borrow_mut().push(a);
    pause("a").await;
    let view = view.borrow();
    let first = &view[0];
    record(first.len());
}

#[explicit_fsm]
async fn division() {
    let list = RefCell::new(Vec::new());
    let view = &list;
    let a = &(70 / (1 + 1_u8));
    list.borrow_mut().push(a);
    pause("a").await;
    let view = view.borrow();
    let first = &view[0];
    record(first.count_ones());
}

#[explicit_fsm]
async fn pinned_literal() {
    let list = RefCell::new(Vec::new());
    let view = &list;
    let a = std::pin::pin!(5_u8);
    list.borrow_mut().push(a);
    pause("a").await;
    let view = view.borrow();
    let first = &view[0];
    record(first.count_ones());
}

#[explicit_fsm]
async fn arguments() {
    let list = RefCell::new(Vec::new());
    let view = &list;
    let a = format_args!("{:5}", 5);
    list.borrow_mut().push(a);
    pause("a").await;
    let view = view.borrow();
    let first = &view[0];
    record(first.to_string());
}

#[explicit_fsm]
async fn autoref() {
    let list = RefCell::new(Vec::new());
    let view = &list;
    if let Some(a) = NUMBERS.first_mut() {
        list.borrow_mut().push(a);
        pause("a").await;
        record(*view.borrow()[0]);
    };
}

#[explicit_fsm]
async fn index_before_join() {
    let key = Key(5);
    let list = RefCell::new(Vec::new());
    let view = &list;
    let a = &key;
    list.borrow_mut().push(&a[0]);
    loop {
        record(view.borrow()[0].0);
        if eval("stop", true) {
            return;
        }
        pause("a").await;
        return;
    }
}

fn main() {}

// A borrow of the stack of a step is stored through the value of a macro that takes a name.
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;

const CELL: Cell<u64> = Cell::new(7);
fn pusher<T>(list: &mut Vec<T>) -> impl FnMut(T) + '_ {
    move |value| list.push(value)
}
macro_rules! place {
    ($name:ident) => {
        &mut $name
    };
}
macro_rules! pusher {
    ($name:ident) => {
        pusher(&mut $name)
    };
}

#[explicit_fsm]
async fn constant() -> u64 {
    let a = &CELL;
    let mut list = Vec::new();
    Vec::push(place!(list), a);
    pause("a").await;
    list[0].get()
}

#[explicit_fsm]
async fn opaque() -> u64 {
    let a = &CELL;
    let mut list = Vec::new();
    (pusher!(list))(a);
    pause("a").await;
    list[0].get()
}

fn main() {}

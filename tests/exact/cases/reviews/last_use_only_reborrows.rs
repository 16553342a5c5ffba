// A last use that reads as a move only reborrows, while an earlier borrow is alive.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;

fn s(x: &str) -> String {
    x.repeat(9)
}
fn id<T>(t: T) -> T {
    t
}
fn raw(_: *const String) {}

#[explicit_fsm]
async fn coerced() {
    let mut x = s("x");
    let m = id(&mut x);
    pause("a").await;
    let r = &m;
    raw(m);
    let big = [0x41u64; 9];
    pause("b").await;
    record(big[1]);
    record(format!("{:?}", r));
}

#[explicit_fsm]
async fn cast() {
    let mut x = s("x");
    let m = id(&mut x);
    pause("a").await;
    let r = &m;
    m as *const String;
    let big = [0x41u64; 9];
    pause("b").await;
    record(big[1]);
    record(format!("{:?}", r));
}

#[explicit_fsm]
async fn called() {
    let mut x = s("x");
    let m = id(&mut x);
    pause("a").await;
    let r = &m;
    m.len();
    let big = [0x41u64; 9];
    pause("b").await;
    record(big[1]);
    record(format!("{:?}", r));
}

#[explicit_fsm]
async fn assigned() {
    let mut x = s("x");
    let m = id(&mut x);
    pause("a").await;
    let r = &m;
    let k: &String;
    k = m;
    let big = [0x41u64; 9];
    pause("b").await;
    record(big[1]);
    record(format!("{:?}", r));
}

fn main() {
    drive(coerced);
    drive(cast);
    drive(called);
    drive(assigned);
}

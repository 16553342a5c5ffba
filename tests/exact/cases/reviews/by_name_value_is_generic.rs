// The value of a macro that takes a name may borrow a generic type, and be stored through.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! place {
    ($s:ident) => {
        &mut $s
    };
}
#[explicit_fsm]
async fn generic<'a, T: Clone + std::fmt::Debug>(mut list: Vec<T>, x: T) -> usize {
    pause("a").await;
    Vec::push(place!(list), x.clone());
    pause("b").await;
    let r = place!(list);
    pause("c").await;
    r.push(x);
    list.len()
}
#[explicit_fsm]
async fn run() {
    let s = String::from("x");
    let mut list = Vec::new();
    record(generic(vec![&s], &s).await);
    Vec::push(place!(list), &s);
    pause("d").await;
    let t = s.clone();
    Vec::push(place!(list), &s);
    record(list.len());
}
fn main() {
    drive(run)
}

// A macro's `move` closure would take the pointer that the outer closure was handed.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! job { ($e:expr) => { Box::new(move || $e) as Box<dyn Fn() -> usize> } }
#[explicit_fsm]
async fn make() -> Box<dyn Fn() -> usize> {
    let n = 7usize;
    let r = &n;
    pause("z").await;
    record(r);
    (|| (|| job!(n + 1))())()
}
async fn run() {
    let f = Box::pin(make()).await;
    record(f());
}
fn main() {
    drive(run)
}

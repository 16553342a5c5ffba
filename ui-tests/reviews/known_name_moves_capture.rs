// A macro under a known name would move the pointer that a closure was handed.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! job { ($e:expr) => { Box::new(move || $e) as Box<dyn Fn() -> usize> } }
use job as json;

#[explicit_fsm]
async fn make() -> Box<dyn Fn() -> usize> {
    let a = eval("a", 7usize);
    let r = &a;
    pause("z").await;
    record(*r);
    (|| json!(a + 1))()
}
async fn run() {
    let f = Box::pin(make()).await;
    record(f());
}
fn main() {
    drive(run)
}

// A macro's closure borrows through a held box, which is dropped before the call.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! lazy {
    ($e:expr) => {
        || $e
    };
}
#[explicit_fsm]
async fn run() {
    let s = Box::new((eval("s", "hello"), 1));
    let p = &s;
    pause("a").await;
    record(p.1);
    let f = lazy!(str::len(&*s.0));
    drop(s);
    let z = Box::new([0x41usize; 3]);
    record(f());
}
fn main() {
    drive(run)
}

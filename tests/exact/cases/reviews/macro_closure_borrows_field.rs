// A macro's closure borrows one field of a held value, while another is used.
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
    let mut s = (vec![Box::new(1u64)], vec![Box::new(2u64)]);
    {
        let mut clear = lazy!(s.0.clear());
        let first = &*s.1[0];
        clear();
        record(*first);
    }
    pause("a").await;
    record(s.0.len());
}
fn main() {
    drive(run)
}

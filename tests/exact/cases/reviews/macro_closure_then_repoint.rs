// A macro's closure captures what a held reference points at, so the reference may be assigned.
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
    let (mut one, mut two) = (vec![Box::new(1u64)], vec![Box::new(2u64)]);
    let mut t = &mut one;
    {
        let mut clear = lazy!(t.clear());
        t = &mut two;
        let first = &*t[0];
        clear();
        record(*first);
    }
    pause("a").await;
    record(t.len());
}
fn main() {
    drive(run)
}

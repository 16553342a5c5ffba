// A macro's async block captures what a held reference points at.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! later {
    ($e:expr) => {
        async { $e }
    };
}
fn now<F: std::future::Future>(f: F) {
    let _ = std::pin::pin!(f).poll(&mut std::task::Context::from_waker(std::task::Waker::noop()));
}
use std::future::Future;
#[explicit_fsm]
async fn run() {
    let (mut one, mut two) = (vec![Box::new(1u64)], vec![Box::new(2u64)]);
    let mut t = &mut one;
    {
        let clear = later!(t.clear());
        t = &mut two;
        let first = &*t[0];
        now(clear);
        record(*first);
    }
    pause("a").await;
    record(t.len());
}
fn main() {
    drive(run)
}

// An async closure without braces stands between a static and an await.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
#[explicit_fsm]
async fn run() {
    if eval("c", true) {
        static CALLS: AtomicUsize = AtomicUsize::new(0);
        CALLS.store(0, Relaxed);
        let job = async || event("job");
        CALLS.fetch_add(1, Relaxed);
        job().await;
        record(CALLS.load(Relaxed));
    }
}
fn main() { drive(run) }

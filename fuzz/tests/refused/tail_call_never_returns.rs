//@ edition: 2021
// A call that never returns keeps a borrow of a constant, which the machine holds.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

use std::cell::Cell;
struct Port(u64);
thread_local!(static KEPT: Cell<&'static Port> = Cell::new(&Port(0)));
struct Guard<'a>(&'a Port, usize);
impl Guard<'static> {
    fn fail(self, _: u8) -> ! {
        KEPT.set(self.0);
        std::panic::resume_unwind(Box::new(()))
    }
}

#[explicit_fsm]
async fn run() {
    let name = String::from("n");
    Guard(&Port(80), name.len()).fail(step("k", 1).await)
}

fn main() {
    let _ = std::panic::catch_unwind(|| {
        let mut future = Box::pin(run());
        let cx = &mut std::task::Context::from_waker(std::task::Waker::noop());
        while std::future::Future::poll(future.as_mut(), cx).is_pending() {}
    });
    record(KEPT.get().0);
}

//@ edition: 2021
// A closure that becomes a function pointer keeps a borrow of a constant, which the machine holds.
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;

struct Port(u64);
thread_local!(static KEPT: Cell<&'static Port> = Cell::new(&Port(0)));
struct Guard<'a>(&'a Port, usize);
impl<'a> Guard<'a> {
    fn with(self, f: fn(&'a Port)) {
        f(self.0)
    }
}

#[explicit_fsm]
async fn run() {
    let name = String::from("n");
    step("k", Guard(&Port(80), name.len()).with(|port| KEPT.set(port))).await
}

fn main() {
    let mut future = Box::pin(run());
    let cx = &mut std::task::Context::from_waker(std::task::Waker::noop());
    while std::future::Future::poll(future.as_mut(), cx).is_pending() {}
    drop(future);
    record(KEPT.get().0);
}

// A tail calls a closure that borrows a variable, and so consumes it.
use explicit_fsm::explicit_fsm;
use support::*;
fn mk(v: &Box<u64>) -> impl FnOnce(u64) -> u64 + '_ {
    move |n| n + **v
}

#[explicit_fsm]
async fn run() -> u64 {
    let v = Box::new(7u64);
    step("k", mk(&v)(1)).await
}

fn main() {
    drive(run)
}

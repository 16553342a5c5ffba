// A function in an async block calls one that hides a function of the module.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn name() -> &'static str { "module" }
#[explicit_fsm]
async fn run() {
    let job = {
        fn name() -> &'static str { "block" }
        async { fn helper() -> &'static str { name() } pause("a").await; helper() }
    };
    record(job.await);
}
fn main() { drive(run) }

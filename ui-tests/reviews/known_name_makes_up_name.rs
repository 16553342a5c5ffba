// A proc macro under a known name uses a variable that it is not given, and that the arm lacks.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

mod tracing {
    pub use explicit_fsm_test_attributes::view as debug;
}
fn view(_: &'static str) {}

#[explicit_fsm]
async fn run(text: String) {
    let view: &dyn Fn(&str) = &|_| {};
    pause("a").await;
    let found = tracing::debug!("a");
    found(&text);
}
fn main() {}

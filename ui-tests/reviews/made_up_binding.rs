// A proc macro declares a variable under the name of a held value, which it is not given.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let limit = eval("limit", 1_u32);
    pause("a").await;
    explicit_fsm_test_attributes::declare_limit!();
    record(limit);
}
fn main() {
    drive(run)
}

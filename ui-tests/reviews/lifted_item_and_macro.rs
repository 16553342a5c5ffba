//! An inner block that awaits declares a function with the name of one that a macro calls outside it.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

fn label() -> &'static str {
    "outer"
}
macro_rules! say {
    () => {
        record(label())
    };
}
#[explicit_fsm]
async fn run() {
    {
        fn label() -> &'static str {
            "inner"
        }
        pause("a").await;
        record(label());
    }
    say!();
}
fn main() {
    drive(run);
}

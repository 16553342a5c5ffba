// The `Deref` of a receiver replaces what a closure among the arguments has taken.
use explicit_fsm::explicit_fsm;
use std::cell::LazyCell;
use support::*;

#[explicit_fsm]
async fn run() {
    let mut name = String::from("old");
    let ready = LazyCell::new(|| {
        name = String::from("new");
        true
    });
    pause("a").await;
    record(ready.then(move || name).unwrap());
    pause("b").await;
}

fn main() {
    drive(run)
}

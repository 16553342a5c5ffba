//! A `move` closure matches a value with a unit struct in lower case, and so does not take it.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct token;
impl Drop for token {
    fn drop(&mut self) {
        record("drop token")
    }
}
#[explicit_fsm]
async fn run() {
    let t = token;
    (move || {
        let token = t;
    })();
    pause("b").await;
}
fn main() {
    drive(run)
}

// A unit struct on the left of `=` is a pattern, and moves nothing.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Token;
impl Drop for Token {
    fn drop(&mut self) {
        record("drop token")
    }
}
#[explicit_fsm]
async fn run() {
    let t = Token;
    pause("a").await;
    Token = t;
    pause("b").await;
}
fn main() {
    drive(run)
}

// A unit struct in a destructuring assignment leaves its part where it is.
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
    let t = (Token, 1);
    let n;
    (Token, n) = t;
    pause("b").await;
}
fn main() {
    drive(run)
}

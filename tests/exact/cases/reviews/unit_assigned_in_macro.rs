// A unit struct is assigned to inside `assert!`.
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
    assert!({
        Token = t;
        true
    });
    pause("b").await;
}
fn main() {
    drive(run)
}

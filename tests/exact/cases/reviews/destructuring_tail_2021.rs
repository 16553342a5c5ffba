//@ edition: 2021
// A destructuring assignment is an operand before an await.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let (mut x, mut y);
    let r = ((x, _, y) = (noisy("t").touch(), noisy("u"), noisy("y")), pause("a").await);
    pause("b").await;
}
fn main() {
    drive(run)
}

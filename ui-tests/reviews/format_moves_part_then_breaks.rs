// One argument of format! moves a nested field, and the next jumps to an assignment of its owner.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut x = ((noisy("a"), noisy("b")), noisy("c"));
    pause("first").await;
    'out: {
        let all =
            format!("{}{}", Noisy::consume(x.0.0), if eval("jump", true) { break 'out } else { 1 });
        return;
    }
    x.0 = (noisy("e"), noisy("f"));
    pause("second").await;
}
fn main() {
    drive(run)
}

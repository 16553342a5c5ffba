// A macro imported under a library's name hides a break, after which the owner of a moved field is assigned.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! leave {
    () => {
        break
    };
}
use leave as bail;
#[explicit_fsm]
async fn run() {
    let mut x = ((noisy("a"), noisy("b")), noisy("c"));
    pause("first").await;
    drop(x.0.0);
    loop {
        bail!();
    }
    x.0 = (noisy("d"), noisy("e"));
    pause("second").await;
}
fn main() {
    drive(run)
}

// A macro imported under a library's name hides a break, after which a Copy value is read.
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
    let text = eval("text", "hello");
    pause("first").await;
    loop {
        bail!();
    }
    record(text);
}
fn main() {
    drive(run)
}

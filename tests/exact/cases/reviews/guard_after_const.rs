// An arm has a constant and awaits, before a guard.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let kept = 0;
    match eval("n", 1) {
        0 => {
            const LIMIT: u8 = 3;
            step("a", LIMIT).await;
        }
        n if n > 0 => record("set"),
        _ => {}
    }
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

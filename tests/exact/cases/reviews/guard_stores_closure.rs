// A later guard stores a closure in an outer variable.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let kept = 0;
    let mut hook = None;
    match eval("n", 1) {
        0 => pause("a").await,
        _ if hook.replace(|| 1).is_none() => record("set"),
        _ => {}
    }
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

// Guards follow an arm that awaits.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! twice {
    ($e:expr) => {
        $e + $e
    };
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let (list, kept) = (vec![1u8, 2], 0);
    match step("n", Some(3u8)).await {
        Some(0) => pause("a").await,
        Some(n) if matches!(n, 1..=3) && n > 0 => record("hit"),
        _ => {}
    }
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

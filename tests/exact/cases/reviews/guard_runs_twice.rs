// A guard of two alternatives reads one variable and fills another, and runs twice.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let text = eval("text", "hello");
    let mut numbers;
    std::future::ready(()).await;
    match eval("pair", (1, 1)) {
        (1, _) | (_, 1)
            if {
                record(text);
                numbers = [1usize; 16];
                eval("guard", false)
            } => {}
        _ => numbers = [2; 16],
    }
    std::future::ready(()).await;
    record(numbers[0]);
}
fn main() {
    drive(run)
}

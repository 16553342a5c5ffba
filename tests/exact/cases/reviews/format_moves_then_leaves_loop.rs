// One argument of format! moves a value, and the next breaks out of a loop that awaits.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let x = noisy("x");
    loop {
        pause("first").await;
        let line = format!(
            "{}{}",
            Noisy::consume(x),
            match eval("next", None::<u8>) {
                Some(n) => n,
                None => break,
            }
        );
        return;
    }
    pause("second").await;
}
fn main() {
    drive(run)
}

// One argument of format! moves a value, and the next continues a loop that awaits, which then assigns it.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut name = noisy("first");
    for round in 0..2 {
        name = step("name", noisy("next")).await;
        record(format!(
            "{} {}",
            Noisy::consume(name),
            match eval("parse", "x".parse::<u8>()) {
                Ok(n) => n,
                Err(_) => continue,
            }
        ));
        return;
    }
}
fn main() {
    drive(run)
}

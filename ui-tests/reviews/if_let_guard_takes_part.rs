// A guard with a `let` stands on a pattern that moves a part of a held value.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(c: bool) {
    let x = (Some(noisy("a")), noisy("b"));
    pause("1").await;
    match x.0 {
        Some(v) if let Some(1) = Some(1) => drop(v),
        _ => {}
    }
    pause("2").await;
}
fn main() {
    drive(|| run(true));
    drive(|| run(false));
}

// A guard that awaits has a binding named as two held values.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() {
    let x = noisy("1"); x.touch(); let x = Some(noisy("2")); let _ = &x; pause("a").await;
    match x { Some(x) if step("g", x.touch() > 0).await => { pause("b").await; x.touch(); } _ => {} };
}
fn main() { drive(run) }

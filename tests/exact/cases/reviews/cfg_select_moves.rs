// `cfg_select!` leaves out the arm that moves a held value.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let x = noisy("x");
    let y = noisy("y");
    pause("a").await;
    cfg_select! { windows => { drop(x) } _ => { event(y.touch()) } }
    pause("b").await;
}
fn main() {
    drive(run)
}

#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
fn one(_: u8) -> u8 {
    1
}
fn two(_: u8) -> u8 {
    2
}
#[explicit_fsm]
async fn run() -> u8 {
    let mut f: fn(u8) -> u8 = one;
    let mut g: &dyn Fn(u8) -> u8 = &one;
    (*g)(
        step("a", {
            let _ = std::mem::replace(&mut g, &two);
            0
        })
        .await,
    )
}

fn main() {
    drive(run)
}

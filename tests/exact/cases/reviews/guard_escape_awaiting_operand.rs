#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
fn make() -> Option<u64> {
    Some(7)
}
#[explicit_fsm]
async fn run() -> u64 {
    let x = make();
    let mut p = &0;
    match x {
        Some(s)
            if {
                p = &s;
                step("a", true).await
            } =>
        {
            let z = [9u64; 9];
            pause("z").await;
            record(z[0] + *p)
        }
        _ => {}
    }
    let z = [9u64; 9];
    pause("b").await;
    *p + z[0]
}

fn main() {
    drive(run)
}

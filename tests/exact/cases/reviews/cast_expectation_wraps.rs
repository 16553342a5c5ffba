#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> u64 {
    ({
        pause("a").await;
        !0
    }) as u32 as u64
        + {
            pause("a").await;
            2_000_000_000
        } as u64
}

fn main() {
    drive(run)
}

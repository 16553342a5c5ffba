// A later argument of a format that awaits assigns to the reference of an earlier one.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
async fn big() -> usize {
    let filler = std::hint::black_box([8usize; 8]);
    pause("a").await;
    std::hint::black_box(&filler)[0]
}

#[explicit_fsm]
async fn run() {
    let mut r = &1usize;
    pause("0").await;
    record(*r + 0);
    record(big().await);
    record(format!("{} {} {}", step("z", 1).await, *r, {
        r = &2;
        1
    }));
}
fn main() {
    drive(run)
}

// An index assigns to the reference that is indexed, which an await has given up.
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
    let (one, two) = (vec![1], vec![2]);
    two.len();
    let mut r = &one;
    pause("0").await;
    record((*r).len());
    record(big().await);
    record(
        r[{
            r = &two;
            0
        }],
    );
}
fn main() {
    drive(run)
}

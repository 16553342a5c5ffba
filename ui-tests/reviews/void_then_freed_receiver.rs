// After a variable of an empty type, an argument frees what the receiver of a last call points at.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
fn total(list: Vec<u64>) -> u64 {
    list.into_iter().sum()
}
#[explicit_fsm]
async fn run() {
    let failure: std::convert::Infallible;
    if let Err(error) = u64::try_from(1u8) {
        failure = error;
        pause("report").await;
        record(failure);
    }
    pause("start").await;
    let list = vec![7u64, 8, 9];
    let first = list.first().unwrap();
    let sum = first.wrapping_add(total(list));
    pause("a").await;
    record(sum);
}
fn main() {
    drive(run)
}

// The left side of += moves a key that the right side has just read anew.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut sizes = std::collections::BTreeMap::<String, usize>::new();
    let mut key = "key".to_owned();
    pause("first").await;
    *sizes.entry(key).or_insert(0usize) += {
        key = "other".to_owned();
        1usize
    };
    pause("second").await;
    record(sizes.len());
}
fn main() {
    drive(run)
}

//! Runs five functions as machines and as rustc's own futures: `cargo run --example compare`.

use explicit_fsm::{StateMachine, compare, explicit_fsm, leaf};
use std::fmt::Debug;

async fn price(item: &str) -> u32 {
    if item == "bread" { 40 } else { 15 }
}

#[explicit_fsm]
async fn basket_total(items: &[&str]) -> u32 {
    let mut total = 0;
    for item in items {
        total += price(item).await;
    }
    total
}

#[explicit_fsm]
async fn launch(countdown: u32) -> &'static str {
    leaf::pending_times(countdown).await;
    "lift-off"
}

#[explicit_fsm]
async fn factorial_ratio(n: u64, k: u64) -> Result<u64, &'static str> {
    let above = leaf::on_thread(move || (1..=n).product::<u64>()).await;
    if k > n {
        return Err("k is larger than n");
    }
    let below = leaf::on_thread(move || (1..=k).product::<u64>()).await;
    Ok(above / below)
}

async fn read(source: &mut &[u8], buffer: &mut [u8]) -> usize {
    leaf::yield_once().await;
    std::io::Read::read(source, buffer).expect("reading a slice cannot fail")
}

#[explicit_fsm]
async fn count_spaces(mut source: &[u8]) -> usize {
    let mut buffer = [0; 16];
    let mut spaces = 0;
    loop {
        let length = read(&mut source, &mut buffer).await;
        if length == 0 {
            return spaces;
        }
        spaces += buffer[..length].iter().filter(|byte| **byte == b' ').count();
    }
}

#[explicit_fsm]
async fn checksum(block: [u8; 2048]) -> u32 {
    leaf::yield_once().await;
    block.iter().map(|byte| u32::from(*byte)).sum()
}

fn show<M: StateMachine>(title: &str, call: impl FnMut() -> M, output: M::Output, polls: usize)
where
    M::Output: Debug + PartialEq,
{
    let both = compare(call);
    println!("{title}\n{both}\n");
    for run in [both.explicit, both.native] {
        assert_eq!((&run.output, run.polls), (&output, polls));
    }
}

fn main() {
    show("A basket total", || basket_total(&["apple", "bread", "apple"]), 70, 1);
    show("A countdown that is pending twice", || launch(2), "lift-off", 3);
    show("Two jobs on threads: 5! / 3!", || factorial_ratio(5, 3), Ok(20), 3);
    show("The same, returning early", || factorial_ratio(3, 5), Err("k is larger than n"), 2);
    show("A read loop that lends its buffer", || count_spaces(b"one state for each await"), 4, 4);
    show("A large argument passed by value", || checksum([1; 2048]), 2048, 2);
}

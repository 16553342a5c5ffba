// The result of a last call reborrows through its receiver, and is returned.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn get<'a>(all: &'a mut Vec<Vec<u8>>, i: usize) -> Option<&'a mut u8> {
    let v = all.first_mut()?;
    v.push(1);
    pause("a").await;
    v.get_mut(i)
}
async fn run() -> Option<u8> {
    get(&mut vec![vec![1]], 0).await.copied()
}
fn main() {
    drive(run)
}

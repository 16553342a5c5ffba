// A Copy receiver is borrowed through its Deref at its only use, and the borrow crosses an await.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Clone, Copy)]
struct Row([u64; 4]);
impl std::ops::Deref for Row {
    type Target = [u64];
    fn deref(&self) -> &[u64] {
        &self.0
    }
}
#[explicit_fsm]
async fn run() -> u64 {
    let row = Row(std::hint::black_box([1, 2, 3, 4]));
    let items = row.iter();
    pause("a").await;
    let filler = [9u64; 8];
    pause("b").await;
    items.sum::<u64>() + filler[7]
}

fn main() {
    drive(run);
}

// Macros in a closure read, change and call what it captures of held values.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Tally { name: String, items: Vec<u8>, count: u8 }
macro_rules! bump { ($e:expr) => { $e += 1 }; }
macro_rules! show { ($e:expr) => { record(format!("{:?}", $e)) }; }
#[explicit_fsm]
async fn run() {
    let mut tally = Tally { name: "n".into(), items: vec![1, 2, 3], count: 0 };
    let mut spare = vec![4, 5, 6];
    let r = &mut tally;
    pause("a").await;
    r.items.retain(|item| { show!(r.name); show!(spare.pop()); bump!(r.count); show!(r.name.len() + spare.len()); *item > 1 });
    pause("b").await;
    record(format!("{:?} {} {spare:?}", tally.items, tally.count));
}
fn main() { drive(run) }

// An arm with `&` and a guard is taken to empty a slot, which it then overwrites.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut b = Box::new([1usize; 3]);
    pause("a").await;
    drop(b);
    let x: Result<&u8, String> = Ok(&3);
    record(format!("{x:?}"));
    pause("b").await;
    match x {
        Ok(&n) if n > 2 => {
            b = Box::new([8; 3]);
            record(n);
        }
        _ => {}
    }
}
fn main() {
    drive(run)
}

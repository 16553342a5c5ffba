// rustc declares `b` before `a`, since it gets to the second `|` first.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(first: Option<Result<Noisy, Noisy>>, second: Result<Noisy, Noisy>) {
    if let (Some(Ok(a) | Err(a)), Ok(b) | Err(b)) = (first, second) {
        pause("held").await;
    }
}
fn main() {}

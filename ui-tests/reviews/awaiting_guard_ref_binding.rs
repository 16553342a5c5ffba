// A guard that awaits keeps a borrow of a ref binding itself, for its arm.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> u64 {
    let number = Some(std::hint::black_box(7u64));
    let mut seen: &&u64 = &&0;
    match number {
        Some(ref n)
            if {
                seen = &n;
                step("guard", true).await
            } =>
        {
            let filler = [8usize; 16];
            pause("a").await;
            std::hint::black_box(&filler);
            **seen
        }
        _ => 0,
    }
}

fn main() {
    drive(run);
}

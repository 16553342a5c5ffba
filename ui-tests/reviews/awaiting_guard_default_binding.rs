// A guard that awaits keeps a borrow of a name that is bound through a reference, for its arm.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let text = Some(String::from("text"));
    let empty = String::new();
    let mut seen: &&String = &&empty;
    match &text {
        Some(s)
            if {
                seen = &s;
                step("guard", true).await
            } =>
        {
            let filler = [8usize; 16];
            pause("a").await;
            std::hint::black_box(&filler);
            seen.len()
        }
        _ => 0,
    }
}

fn main() {
    drive(run);
}

// A loop is left under the raw name of its label.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Pair {
    a: Noisy,
    b: Noisy,
}
fn pair() -> Pair {
    Pair { a: noisy("a"), b: noisy("b") }
}
#[explicit_fsm]
async fn run() {
    'a: loop {
        let x = pair();
        'r#a: loop {
            pause("a").await;
            break 'a;
        }
        record(1);
        break;
    }
    pause("b").await;
}
fn main() {
    drive(run)
}

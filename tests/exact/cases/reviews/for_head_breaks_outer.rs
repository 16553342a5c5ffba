// Jumps in the head of a `for` and in the condition of a `while`.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(c: bool) -> u8 {
    let mut n = 0;
    'a: loop {
        let g = noisy("g");
        n += 1;
        for i in if n > 2 {
            break;
        } else if c && n == 1 {
            continue;
        } else {
            step("h", 0..2).await
        } {
            pause("b").await;
        }
        'w: while {
            if n > 1 {
                break 'w;
            }
            true
        } {
            pause("w").await;
            n += 1;
        }
    }
    n
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}

// The right side of `+=` runs first and overwrites a reference that is read after the left side breaks.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
static TEXT: (&str,) = ("text",);
static NUMBERS: (usize, usize) = (8, 8);

#[explicit_fsm]
async fn run() {
    let mut b = &NUMBERS;
    pause("a").await;
    record(b.0);
    let y = &TEXT;
    record(y == &TEXT);
    pause("b").await;
    let mut counts = [0usize];
    {
        'found: {
            counts[if eval("leaves", true) { break 'found } else { 0 }] += {
                b = &NUMBERS;
                b.0
            };
            return;
        }
        record(y.0);
    }
}
fn main() {
    drive(run)
}

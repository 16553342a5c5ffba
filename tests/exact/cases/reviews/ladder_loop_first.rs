// Three loops start at the first statement.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(c: bool) -> u32 {
    loop {
        loop {
            loop {
                if step("a", c).await { return 1 } else { break }
            }
            if !c {
                break;
            }
        }
        break {
            while step("b", false).await {}
            2
        };
    }
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}

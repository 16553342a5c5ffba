// The value of a statement outlives the variables of its block, in parentheses too.
#![allow(unused_parens)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn discarded() {
    ({
        let _local = noisy("local");
        pause("work").await;
        noisy("value")
    });
}

fn main() {
    drive(discarded);
}

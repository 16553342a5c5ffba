// The temporaries of a `break` value end with the statement around the `break`, wherever that is.
#![allow(unreachable_code, clippy::never_loop, clippy::diverging_sub_expression)]
use explicit_fsm::explicit_fsm;
use support::*;

#[rustfmt::skip]
#[explicit_fsm]
async fn as_a_tail() {
    let length = loop {
        let _local = noisy("local");
        pause("work").await;
        break noisy("temporary").touch()
    };
    event(length);
}

#[rustfmt::skip]
#[explicit_fsm]
async fn awaiting() {
    let length = loop {
        let _local = noisy("local");
        break noisy("temporary").inspect().await
    };
    event(length);
}

#[explicit_fsm]
async fn as_an_operand() {
    let length = loop {
        pause("work").await;
        drop((noisy("operand"), break noisy("temporary").touch()));
    };
    event(length);
}

fn main() {
    drive(as_a_tail);
    drive(awaiting);
    drive(as_an_operand);
}

// One part of a macro's input moves a held value, and another assigns it again.
#![allow(unused_assignments)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! statements { ($($all:tt)*) => {{ $($all)* }}; }

#[explicit_fsm]
async fn refilled() {
    let (mut one, mut other) = (noisy("one"), noisy("other"));
    pause("before").await;
    statements! { drop(one); one = noisy("one again"); };
    assert_eq!(Noisy::consume(other), {
        other = noisy("other again");
        5
    });
    pause("after").await;
}

fn main() {
    drive(refilled);
}

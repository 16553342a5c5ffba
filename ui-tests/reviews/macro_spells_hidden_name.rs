// A macro that is given a held value spells the local macro of another call, and assigns after a move.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! look {
    (& $place:expr) => {
        $place.touch()
    };
}

macro_rules! revive {
    (& $name:ident ! ()) => {
        __explicit_held_x!() = noisy("new")
    };
    (& $place:expr) => {
        ()
    };
}

#[explicit_fsm]
async fn run() {
    let (mut x, y) = (noisy("x"), noisy("y"));
    pause("before").await;
    let all = (look!(&x), drop(x), revive!(&y));
    pause("after").await;
}

fn main() {
    drive(run)
}

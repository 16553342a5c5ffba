// A macro keeps a held value in a macro that it defines, which assigns to it after a move.
#![allow(unused, irrefutable_let_patterns)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! later {
    ($place:expr) => {
        macro_rules! now {
            () => {
                $place = noisy("new")
            };
        }
    };
}

#[explicit_fsm]
async fn run() {
    let mut x = noisy("x");
    pause("before").await;
    {
        later!(x);
        drop(x);
        now!();
    }
    pause("after").await;
}

fn main() {
    drive(run)
}

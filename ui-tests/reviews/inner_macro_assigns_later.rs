// A macro in the input of another keeps a held value, and assigns to it after a move.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! keep {
    ($place:expr) => {
        macro_rules! kept {
            () => {
                $place
            };
        }
    };
}
macro_rules! keep2 {
    (k = $place:expr) => {
        macro_rules! kept {
            () => {
                $place
            };
        }
    };
}
macro_rules! keep3 {
    ($place:ident) => {
        macro_rules! kept {
            () => {
                $place
            };
        }
    };
}
macro_rules! id {
    ($e:expr) => {
        $e
    };
}
#[explicit_fsm]
async fn run() {
    let mut x = noisy("x");
    x.touch();
    pause("first").await;
    id!({
        keep!(x);
        drop(x);
        kept!() = noisy("new");
        1
    });
    pause("second").await;
}
fn main() {
    drive(run)
}

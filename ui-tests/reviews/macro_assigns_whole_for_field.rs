// A hidden `break` skips a refill, and a macro assigns the whole variable in place of a field.
#![allow(unused, irrefutable_let_patterns)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! whole { ($x:tt $(! $call:tt)? . 1 = $value:expr) => { $x $(! $call)? = (noisy("first"), $value) }; }
macro_rules! leave {
    () => {
        if eval("leave", true) {
            break;
        }
    };
}
use leave as println;

#[explicit_fsm]
async fn run() {
    let mut pair = (noisy("a"), noisy("b"));
    pause("before").await;
    loop {
        drop(pair);
        println!();
        pair = (noisy("c"), noisy("d"));
        break;
    }
    whole!(pair.1 = noisy("new"));
    pause("after").await;
}

fn main() {
    drive(run)
}

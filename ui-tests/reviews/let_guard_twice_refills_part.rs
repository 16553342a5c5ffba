// A guard with `let` runs twice: a macro assigns to the field that its first run moved.
#![allow(unused, irrefutable_let_patterns)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! refill {
    ($place:expr, $value:expr) => {{
        $place = noisy("new");
        $value
    }};
}

#[explicit_fsm]
async fn run() {
    let mut pair = (noisy("a"), noisy("b"));
    pause("before").await;
    match (1, 1) {
        (1, _) | (_, 1)
            if let true = refill!(pair.0, true)
                && {
                    let (a, _) = pair;
                    false
                } => {}
        _ => {}
    }
    pause("after").await;
}

fn main() {
    drive(run)
}

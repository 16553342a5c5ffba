// The base of an index moves a field, and a macro in the index assigns to it.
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
    let n = ({
        let (a, _) = pair;
        [1]
    })[refill!(pair.0, 0)];
    pause("after").await;
}

fn main() {
    drive(run)
}

// A statement moves a field, and then assigns to it by a macro in a block in another macro.
#![allow(unused, irrefutable_let_patterns)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! refill {
    ($place:expr, $value:expr) => {{
        $place = noisy("new");
        $value
    }};
}
macro_rules! same {
    ($value:expr) => {
        $value
    };
}

#[explicit_fsm]
async fn run() {
    let mut pair = (noisy("a"), noisy("b"));
    pause("before").await;
    let t = (
        {
            let (a, _) = pair;
        },
        same!({ refill!(pair.0, ()) }),
    );
    pause("after").await;
}

fn main() {
    drive(run)
}

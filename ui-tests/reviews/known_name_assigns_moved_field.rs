// A macro under a known name moves a field by one argument, and assigns to it by another.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! refill {
    ($text:literal, $place:expr, $first:expr) => {{
        $first;
        $place = noisy("new");
    }};
}
use refill as println;

#[explicit_fsm]
async fn run() {
    let mut pair = (noisy("a"), noisy("b"));
    pause("before").await;
    println!("{} {:?}", pair.1, drop(pair.1));
    pause("after").await;
}

fn main() {
    drive(run)
}

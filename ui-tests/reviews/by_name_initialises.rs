// A macro takes one held value by name, and its other argument gives a variable its first value.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! timed {
    ($name:ident, $e:expr) => {{
        $name.touch();
        $e
    }};
}
#[explicit_fsm]
async fn run() {
    let log = noisy("log");
    let late;
    pause("a").await;
    timed!(log, { late = noisy("late") });
    pause("b").await;
    log.touch();
    late.touch();
}
fn main() {
    drive(run)
}

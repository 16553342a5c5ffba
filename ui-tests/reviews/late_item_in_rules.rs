// A macro after the last await declares a function that hides the one which an earlier statement calls.
use explicit_fsm::explicit_fsm;
use support::*;

fn level() -> u8 {
    1
}
macro_rules! declare {
    ($name:ident) => {
        fn $name() -> u8 {
            2
        }
    };
}
#[explicit_fsm]
async fn run() {
    event(level());
    pause("a").await;
    declare!(level);
}
fn main() {
    drive(run)
}

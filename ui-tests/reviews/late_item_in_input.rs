// A macro at the end of an inner block declares a constant that hides the one which an earlier statement reads.
use explicit_fsm::explicit_fsm;
use support::*;

const LEVEL: u8 = 1;
macro_rules! items {
    ($($item:item)*) => { $($item)* };
}
#[explicit_fsm]
async fn run() {
    if eval("c", true) {
        event(LEVEL);
        pause("a").await;
        items!(const LEVEL: u8 = 2;);
    }
}
fn main() {
    drive(run)
}

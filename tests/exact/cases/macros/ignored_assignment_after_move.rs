// An assignment in a macro's input never happens.
#![allow(unused_assignments)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! never {
    ($work:expr) => {
        if eval("enabled", false) {
            $work;
        }
    };
}
#[explicit_fsm]
async fn run() {
    let mut a = noisy("a");
    pause("built").await;
    drop(a);
    never!(a = noisy("never"));
    pause("end").await;
}
fn main() {
    drive(run);
}

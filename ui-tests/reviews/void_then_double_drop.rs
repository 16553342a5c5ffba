// After a variable of an empty type, a macro assigns to a value that was moved.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! refill {
    ({ let _ = $x:expr; }) => {
        $x = noisy("y")
    };
}
#[explicit_fsm]
async fn run() {
    let failure: std::convert::Infallible;
    if let Err(error) = u64::try_from(1u8) {
        failure = error;
        pause("report").await;
        record(failure);
    }
    pause("start").await;
    let mut x = noisy("x");
    x.touch();
    pause("a").await;
    drop(x);
    refill!({
        let _ = x;
    });
    pause("b").await;
}
fn main() {
    drive(run)
}

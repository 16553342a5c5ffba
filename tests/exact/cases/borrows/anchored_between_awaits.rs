// A value that is borrowed only between two awaits is dropped at the same address later.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(parameter: Noisy) {
    pause("first").await;
    let local = noisy("local");
    Noisy::stay(&local);
    parameter.stay();
    let _large = step("second", [0u8; 100]).await;
    pause("third").await;
}
fn main() {
    drive(|| run(noisy("parameter")));
}

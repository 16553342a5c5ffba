// A destructor runs, and may panic, after the output is computed.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(early: bool, _parameter: Noisy) -> Noisy {
    let _held = noisy("held");
    pause("first").await;
    let _local = noisy("local");
    if early {
        return noisy("early");
    }
    noisy("output")
}
fn main() {
    for early in [true, false] {
        drive(|| run(early, noisy("parameter")));
    }
}

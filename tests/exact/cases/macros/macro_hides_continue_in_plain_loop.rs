// A macro skips the assignment that would refill a value.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! skip_if {
    ($value:expr) => {
        if $value {
            continue;
        }
    };
}
#[explicit_fsm]
async fn run() {
    let mut held = noisy("held");
    pause("built").await;
    for pass in 0..1 {
        let _pass = noisy("pass");
        skip_if!(pass == 0);
        held = noisy("new");
    }
    step("end", held.touch()).await;
}
fn main() {
    drive(run);
}

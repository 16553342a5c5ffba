// A statement macro with an await in its input returns `()`.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! stop_if {
    ($value:expr) => {
        if $value {
            return;
        }
    };
}
#[explicit_fsm]
async fn run(stop: bool) {
    stop_if!(step("stop", stop).await);
    pause("after").await;
}
fn main() {
    drive(|| run(true));
    drive(|| run(false));
}

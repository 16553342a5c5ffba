// A hidden variable after the last await drops before the held ones.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! guard {
    ($name:expr) => {
        let _guard = noisy($name);
    };
}
#[explicit_fsm]
async fn run() -> usize {
    let held = noisy("held");
    pause("before").await;
    guard!("guard");
    held.touch()
}
fn main() {
    drive(run);
}

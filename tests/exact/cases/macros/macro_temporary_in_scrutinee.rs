// A macro's temporary in a scrutinee lives through the arms.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! size {
    ($name:expr) => {
        noisy($name).touch()
    };
}
#[explicit_fsm]
async fn run() {
    match size!("temporary") {
        0 => (),
        _ => pause("arm").await,
    }
    event("end");
}
fn main() {
    drive(run);
}

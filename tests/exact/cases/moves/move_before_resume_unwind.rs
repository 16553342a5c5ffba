// A value that is moved before an imported `resume_unwind` is still there on the other path.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(fails: bool) {
    use std::panic::resume_unwind;

    let guard = noisy("guard");
    if step("check", fails).await {
        guard.consume();
        resume_unwind(Box::new("failed"));
    }
    pause("later").await;
    guard.consume();
}

fn main() {
    drive(|| run(true));
    drive(|| run(false));
}

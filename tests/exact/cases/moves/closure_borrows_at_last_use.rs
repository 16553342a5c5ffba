// A closure without `move` only borrows at the last use.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let held = noisy("held");
    held.stay();
    pause("built").await;
    let size = Some(1).map(|one| one + held.touch()).unwrap();
    step("end", size).await
}
fn main() {
    drive(run);
}

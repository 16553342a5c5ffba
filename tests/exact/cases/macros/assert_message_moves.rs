// A failing assertion alone moves the value in its message.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(passes: bool) {
    let (a, b, _c) = (noisy("a"), noisy("b"), noisy("c"));
    pause("built").await;
    assert!(passes, "{}", a.consume());
    assert_eq!(step("flag", passes).await, true, "{}", b.close().await);
    pause("end").await;
}
fn main() {
    drive(|| run(true));
    drive(|| run(false));
}

// `select!` drops the losing branch before a handler runs, and has a value.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn race(enabled: bool) -> Option<usize> {
    let (lent, given) = (noisy("lent"), noisy("given"));
    pause("start").await;
    let size = tokio::select! {
        biased;
        Some(winner) = step("fast", Some(noisy("winner"))), if enabled => winner.close().await,
        size = given.close() => (size + lent.touch()).checked_sub(20)?,
        else => unreachable!(),
    };
    Some(size + lent.inspect().await)
}

fn main() {
    drive(|| race(true));
    drive(|| race(false));
}

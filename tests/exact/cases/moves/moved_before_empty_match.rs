// A value is moved before a `match` with no arms.
use explicit_fsm::explicit_fsm;
use support::*;

fn fail() -> std::convert::Infallible {
    panic!("failed")
}
#[explicit_fsm]
async fn run(fails: bool) -> usize {
    let (held, _other) = (noisy("held"), noisy("other"));
    pause("built").await;
    if fails {
        drop(held);
        match fail() {}
    }
    held.inspect().await
}
fn main() {
    drive(|| run(true));
    drive(|| run(false));
}

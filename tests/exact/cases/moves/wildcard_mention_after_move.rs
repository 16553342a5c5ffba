// A moved value is mentioned again where that is no use.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let pair = (noisy("left"), noisy("right"));
    pause("built").await;
    pair.0.consume();
    pause("between").await;
    let (_, ref right) = pair;
    right.inspect().await;
    let (_, _) = pair;
}
fn main() {
    drive(run);
}

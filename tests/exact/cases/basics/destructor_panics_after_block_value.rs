// A destructor runs, and may panic, after a block's value is computed.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let value = {
        let _inner = noisy("inner");
        step("value", noisy("value")).await
    };
    let looped = loop {
        let _pass = noisy("pass");
        break step("looped", noisy("looped")).await;
    };
    let plain = step("plain", (noisy("temporary").touch(), noisy("plain"))).await;
    value.inspect().await + looped.touch() + plain.0
}
fn main() {
    drive(run);
}

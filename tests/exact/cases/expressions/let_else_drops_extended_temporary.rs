// A temporary that a `ref` pattern would extend is gone before the `else` runs.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(found: bool) {
    let Ok(ref value) =
        step("find", if found { Ok(noisy("value")) } else { Err(noisy("error")) }).await
    else {
        pause("else").await;
        return;
    };
    value.inspect().await;
}
fn main() {
    drive(|| run(true));
    drive(|| run(false));
}

// A place beside an await is not read, or moved, unless the language does so.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let held = Some(noisy("held"));
    let size = match *step("lend", &held).await {
        Some(ref it) => it.inspect().await,
        None => 0,
    };
    let _ = *step("ignored", &held).await;
    let _ = step("field", (noisy("left"), noisy("right"))).await.0;
    size + step("sum", (noisy("x"), noisy("y"))).await.1.close().await
}
fn main() {
    drive(run);
}

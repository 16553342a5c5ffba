// A macro puts its argument, with a `return`, in a closure.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! catch {
    ($work:expr) => {
        (|| $work)()
    };
}
#[explicit_fsm]
async fn run() -> Option<u32> {
    let held = noisy("held");
    pause("built").await;
    let inner: Option<u32> = catch!({
        if eval("leave", true) {
            return Some(1);
        }
        None?
    });
    held.inspect().await;
    inner.map(|n| n + 1)
}
fn main() {
    drive(run);
}

// A function named `drop` or `forget` need not do what the standard one does.
use explicit_fsm::explicit_fsm;
use support::*;

fn drop<T>(value: T) -> T {
    value
}
#[explicit_fsm]
async fn run() {
    let (a, b) = (noisy("a"), noisy("b"));
    pause("built").await;
    let _kept = drop(a);
    std::mem::forget(b);
    pause("end").await;
}
fn main() {
    drive(run);
}

// A held `pin!` is coerced to a trait object.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let future: std::pin::Pin<&mut dyn Future<Output = u8>> = std::pin::pin!(step("s", 1u8));
    let kept = future.await;
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}

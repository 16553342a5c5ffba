// A field moves out of a union, and a `ManuallyDrop` is left alone.
use explicit_fsm::explicit_fsm;
use std::mem::ManuallyDrop;
use support::*;
union Either {
    value: ManuallyDrop<Noisy>,
    number: u8,
}
#[explicit_fsm]
async fn run() -> usize {
    let mut either = Either { number: 1 };
    pause("built").await;
    either.value = ManuallyDrop::new(noisy("value"));
    pause("filled").await;
    ManuallyDrop::into_inner(unsafe { either.value }).close().await
}
fn main() {
    drive(run);
}

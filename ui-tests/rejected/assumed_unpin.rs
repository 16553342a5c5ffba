// A self-borrowing future is pinned with `Pin::new`, which would let it move later.
use explicit_fsm::explicit_fsm;
use std::pin::Pin;
use support::*;

#[explicit_fsm]
async fn borrowing() -> u8 {
    let bytes = [1, 2];
    let last = &bytes[1];
    std::future::ready(()).await;
    *last
}

fn main() {
    let mut future = borrowing();
    let _pinned = Pin::new(&mut future);
    record("pinned");
}

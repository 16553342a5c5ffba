// The `select!` of futures polls what `pin_mut!` has pinned, over several passes.
use explicit_fsm::explicit_fsm;
use futures::{FutureExt, pin_mut, select, select_biased};
use support::*;

#[explicit_fsm]
async fn both() -> usize {
    let file = noisy("file");
    let slow = async { file.inspect().await + file.inspect().await }.fuse();
    let fast = step("fast", noisy("fast")).fuse();
    pin_mut!(slow, fast);
    let mut total = 0;
    loop {
        select_biased! {
            size = slow => total += size,
            value = fast => total += value.close().await,
            complete => break,
        }
    }
    select! {
        size = file.inspect().fuse() => total + size,
    }
}

fn main() {
    drive(both);
}

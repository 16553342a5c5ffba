// The attribute stands below `#[instrument]`.
use explicit_fsm::explicit_fsm;
use support::*;

#[tracing::instrument(skip(_unused))]
#[explicit_fsm]
async fn fetch(key: Noisy, _unused: Noisy) -> usize {
    let size = key.inspect().await;
    tracing::info!(size);
    size + key.close().await
}

fn main() {
    listeners::listen();
    drive(|| fetch(noisy("key"), noisy("unused")));
}

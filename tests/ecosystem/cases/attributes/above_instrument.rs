// The attribute stands above `#[instrument]`.
use explicit_fsm::explicit_fsm;
use support::*;

struct Store(Noisy);

impl Store {
    #[explicit_fsm]
    #[tracing::instrument(skip(self), fields(store = %self.0), ret, err)]
    async fn get(&self, key: Noisy, found: bool) -> Result<usize, Noisy> {
        let size = self.0.inspect().await;
        tracing::info!(size);
        if found { Ok(key.close().await) } else { Err(key) }
    }
}

#[explicit_fsm]
#[tracing::instrument(skip_all)]
async fn fetch(store: Store, _unused: Noisy, found: bool) -> Option<usize> {
    store.get(noisy("key"), found).await.ok()
}

fn main() {
    listeners::listen();
    for found in [true, false] {
        drive(|| fetch(Store(noisy("store")), noisy("unused"), found));
    }
}

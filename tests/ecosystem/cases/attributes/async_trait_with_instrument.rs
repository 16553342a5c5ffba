// The attribute on an `#[async_trait]` impl, in either order, whose methods are instrumented.
use async_trait::async_trait;
use explicit_fsm::explicit_fsm;
use support::*;

#[async_trait]
trait Store {
    async fn get(&self, key: Noisy, found: bool) -> Result<usize, Noisy>;
    async fn spin(&mut self, _unused: Noisy) -> usize;
}

struct Above(Noisy);

#[explicit_fsm]
#[async_trait]
impl Store for Above {
    #[tracing::instrument(skip(self), ret, err)]
    async fn get(&self, key: Noisy, found: bool) -> Result<usize, Noisy> {
        let size = self.0.inspect().await;
        if found {
            return Ok(size + key.close().await);
        }
        return Err(key);
    }

    #[tracing::instrument(skip_all, fields(name = self.0.name()))]
    async fn spin(&mut self, _unused: Noisy) -> usize {
        loop {
            self.0.mark();
            if step("again", true).await {
                return 1;
            }
        }
    }
}

#[async_trait]
#[explicit_fsm]
impl Store for Noisy {
    #[tracing::instrument(err)]
    async fn get(&self, key: Noisy, found: bool) -> Result<usize, Noisy> {
        if found { Ok(noisy("tail").inspect().await) } else { Err(key) }
    }

    async fn spin(&mut self, _unused: Noisy) -> usize {
        let _local = noisy("local");
        noisy("tail").inspect().await
    }
}

fn main() {
    listeners::listen();
    for found in [true, false] {
        drive(|| async move { Above(noisy("above")).get(noisy("key"), found).await });
        drive(|| async move { noisy("below").get(noisy("key"), found).await });
    }
    drive(|| async { Above(noisy("above")).spin(noisy("unused")).await });
    drive(|| async { noisy("below").spin(noisy("unused")).await });
}

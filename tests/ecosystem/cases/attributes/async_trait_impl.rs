// The attribute stands on a method of an `#[async_trait]` impl.
use async_trait::async_trait;
use explicit_fsm::explicit_fsm;
use support::*;

#[async_trait]
trait Handler {
    async fn handle(&self, request: Noisy, _unused: Noisy) -> usize;
}

#[async_trait]
impl Handler for Noisy {
    #[explicit_fsm]
    async fn handle(&self, request: Noisy, _unused: Noisy) -> usize {
        self.inspect().await + request.close().await
    }
}

#[explicit_fsm]
async fn dispatch(handler: Box<dyn Handler + Send + Sync>) -> usize {
    handler.handle(noisy("request"), noisy("unused")).await
}

fn main() {
    drive(|| require_send(dispatch(Box::new(noisy("handler")))));
}

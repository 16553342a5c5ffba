// The output still drops if the destructor of a temporary in the tail panics.
use explicit_fsm::explicit_fsm;
use support::*;

#[async_trait::async_trait(?Send)]
trait Source {
    async fn first(&self) -> Noisy;
}

#[async_trait::async_trait(?Send)]
impl Source for () {
    #[explicit_fsm]
    async fn first(&self) -> Noisy {
        pause("first").await;
        (noisy("kept"), noisy("left")).0
    }
}

fn main() {
    drive(|| ().first());
}

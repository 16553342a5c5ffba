// The output still drops if the destructor of a temporary in the tail panics.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! first_of_two {
    () => {
        (noisy("kept"), noisy("left")).0
    };
}

#[async_trait::async_trait(?Send)]
trait Source {
    async fn first(&self) -> Noisy;
    async fn by_macro(&self) -> Noisy;
    async fn by_break(&self) -> Noisy;
}

#[async_trait::async_trait(?Send)]
impl Source for () {
    #[explicit_fsm]
    async fn first(&self) -> Noisy {
        pause("first").await;
        (noisy("kept"), noisy("left")).0
    }

    #[explicit_fsm]
    async fn by_macro(&self) -> Noisy {
        pause("first").await;
        first_of_two!()
    }

    #[explicit_fsm]
    async fn by_break(&self) -> Noisy {
        loop {
            if step("done", true).await {
                break (noisy("kept"), noisy("left")).0;
            }
        }
    }
}

fn main() {
    drive(|| ().first());
    drive(|| ().by_macro());
    drive(|| ().by_break());
}

// `self` is a `Box`, an `Rc` and an `Arc`.
use explicit_fsm::explicit_fsm;
use std::{rc::Rc, sync::Arc};
use support::*;
struct Service(Noisy, Noisy);
impl Service {
    #[explicit_fsm]
    async fn boxed(self: Box<Self>) -> Noisy {
        self.1.inspect().await;
        self.0
    }
    #[explicit_fsm]
    async fn counted(self: Rc<Self>) -> usize {
        pause("counted").await;
        self.clone().0.touch() + Rc::strong_count(&self)
    }
    #[explicit_fsm]
    async fn shared(self: Arc<Self>, again: bool) -> usize {
        if again {
            return Box::pin(self.shared(false)).await;
        }
        self.0.inspect().await
    }
}
fn main() {
    let make = || Service(noisy("a"), noisy("b"));
    drive(|| Box::new(make()).boxed());
    drive(|| Rc::new(make()).counted());
    drive(|| Arc::new(make()).shared(true));
}

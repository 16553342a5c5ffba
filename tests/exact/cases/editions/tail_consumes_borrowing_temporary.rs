// Before 2024 a temporary of a tail outlasts the variables. One that its call moves may borrow them.
use explicit_fsm::explicit_fsm;
#[allow(unused_imports)]
use std::future::IntoFuture;
use support::*;

struct Guard<'a>(&'a Noisy);

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.0.touch();
    }
}

impl<'a> Guard<'a> {
    fn pass(self) -> Self {
        self
    }

    fn map(self, change: impl FnOnce(&Noisy) -> usize) -> Self {
        record(change(self.0));
        self
    }

    async fn finish(self, extra: usize) -> usize {
        self.0.inspect().await + extra
    }

    async fn join(self, other: &'a Noisy) -> usize {
        self.0.inspect().await + other.touch()
    }
}

#[explicit_fsm]
async fn chain() -> usize {
    let (first, second) = (noisy("first"), noisy("second"));
    pause("before").await;
    Guard(&first).pass().map(|it| it.touch()).map(|_| second.touch()).join(&second).await
}

#[explicit_fsm]
async fn argument_awaits() -> usize {
    let value = noisy("value");
    Guard(&value).finish(step("extra", 1).await).await
}

macro_rules! length {
    ($name:expr) => {
        eval("length", $name.len())
    };
}

#[explicit_fsm]
async fn argument_is_a_macro() -> usize {
    let value = noisy("value");
    Guard(&value).finish(length!("extra")).await
}

#[explicit_fsm]
async fn receiver_is_invariant() -> usize {
    let value = noisy("value");
    value.inspect().into_future().await
}

#[explicit_fsm]
async fn inner_block() -> usize {
    let length = {
        let value = noisy("value");
        eval("sum", Guard(&value).finish(1).await + Guard(&value).finish(2).await)
    };
    step("after", length).await
}

#[explicit_fsm]
async fn borrowed_temporary_drops_last() -> usize {
    let value = noisy("value");
    noisy(value.name()).inspect().await
}

fn main() {
    drive(chain);
    drive(argument_awaits);
    drive(argument_is_a_macro);
    drive(receiver_is_invariant);
    drive(inner_block);
    drive(borrowed_temporary_drops_last);
}

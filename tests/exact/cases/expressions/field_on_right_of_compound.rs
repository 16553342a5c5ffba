// With an await on the left of `+=`, a field on the right is found first for numbers, and last for other types.
use explicit_fsm::explicit_fsm;
use std::ops::{AddAssign, Deref};
use support::*;

struct Fields {
    number: u32,
    owned: Noisy,
}

struct Pointer(Fields);

impl Deref for Pointer {
    type Target = Fields;

    fn deref(&self) -> &Fields {
        event("deref");
        &self.0
    }
}

struct Sink;

impl AddAssign<u32> for Sink {
    fn add_assign(&mut self, _: u32) {
        event("add");
    }
}

impl AddAssign<Noisy> for Sink {
    fn add_assign(&mut self, value: Noisy) {
        value.consume();
    }
}

#[explicit_fsm]
async fn add() -> [u32; 2] {
    let pointer = Pointer(Fields { number: 2, owned: noisy("behind") });
    let fields = Fields { number: 3, owned: noisy("moved") };
    let (mut numbers, mut sinks) = ([0; 2], [Sink, Sink]);
    numbers[step("number", 1).await] += pointer.number;
    sinks[step("sink", 1).await] += pointer.number;
    sinks[step("move", 0).await] += fields.owned;
    pause("wait").await;
    numbers
}

fn main() {
    drive(add);
}

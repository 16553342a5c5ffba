// A let chain borrows its own binding, for a body that awaits.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}

#[explicit_fsm]
async fn run() -> u64 {
    let picker = Picker(noisy("picker"));
    if let Some(n) = std::hint::black_box(Some(7u64))
        && let seen = picker.pick(&n)
    {
        pause("a").await;
        return *seen;
    }
    0
}

fn main() {
    drive(run);
}

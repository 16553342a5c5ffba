// A guard keeps a borrow of a by-value binding of a call's result, for an arm that awaits.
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
    let seen: &u64;
    match std::hint::black_box(7u64) {
        n if {
            seen = picker.pick(&n);
            true
        } =>
        {
            pause("a").await;
            *seen
        }
        other => other,
    }
}

fn main() {
    drive(run);
}

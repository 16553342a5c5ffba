// A guard keeps a borrow of a ref binding itself, for an arm that awaits.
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
    let number = Some(std::hint::black_box(7u64));
    let seen: &&u64;
    match number {
        Some(ref n)
            if {
                seen = picker.pick(&n);
                true
            } =>
        {
            pause("a").await;
            **seen
        }
        _ => 0,
    }
}

fn main() {
    drive(run);
}

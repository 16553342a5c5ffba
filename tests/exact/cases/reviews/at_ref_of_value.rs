// A name copies a call's result while a ref below its @ borrows it across an await.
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
    match std::hint::black_box((7u64, 8u64)) {
        whole @ (ref first, _) => {
            let seen = picker.pick(first);
            pause("a").await;
            *seen
        }
    }
}

fn main() {
    drive(run);
}

// A macro borrows a variable that it is given after a dot. The variable is copied for the last time before the await.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}

macro_rules! field {
    (. $name:ident) => {
        &$name
    };
}
#[explicit_fsm]
async fn run() -> u64 {
    let picker = Picker(noisy("picker"));
    let number = std::hint::black_box(7u64);
    let seen = picker.pick(field!(.number));
    record(number);
    pause("a").await;
    *seen
}

fn main() {
    drive(run);
}

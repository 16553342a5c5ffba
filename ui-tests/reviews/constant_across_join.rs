// A borrowed array that names a static is used after the head of a loop, and is dead at the await.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}

static LIMIT: u64 = 7;
#[explicit_fsm]
async fn run() -> u64 {
    let picker = Picker(noisy("picker"));
    let limits = &[LIMIT, LIMIT];
    let current = picker.pick(limits);
    loop {
        let limit = current[1];
        pause("a").await;
        break limit;
    }
}

fn main() {
    drive(run);
}

// A macro makes an async block that borrows a held value. A method hands it back, and it is awaited later.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}

macro_rules! task {
    ($e:expr) => {
        async { $e }
    };
}
#[explicit_fsm]
async fn run() -> usize {
    let text = String::from("hello");
    let picker = Picker(noisy("picker"));
    let work = picker.pick(task!(text.len()));
    pause("a").await;
    work.await + text.len()
}

fn main() {
    drive(run);
}

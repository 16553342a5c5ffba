// A macro makes a closure that borrows a held value. A method hands it back, and it is called after an await.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}

macro_rules! lazy {
    ($e:expr) => {
        || $e
    };
}
#[explicit_fsm]
async fn run() -> usize {
    let text = String::from("hello");
    let picker = Picker(noisy("picker"));
    let length = picker.pick(lazy!(text.len()));
    pause("a").await;
    length() + text.len()
}

fn main() {
    drive(run);
}

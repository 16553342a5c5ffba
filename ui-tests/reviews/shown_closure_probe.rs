// A macro makes a closure that formats a held value by name. It is called after an await.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}

macro_rules! lazy_format {
    ($s:literal) => {
        || format!($s)
    };
}
#[explicit_fsm]
async fn run() -> String {
    let text = String::from("hello");
    let picker = Picker(noisy("picker"));
    let show = picker.pick(lazy_format!("{text}"));
    pause("a").await;
    show()
}

fn main() {
    drive(run);
}

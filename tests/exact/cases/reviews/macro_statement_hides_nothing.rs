// Macro statements stand between held variables and their uses, shadowed or captured.
use explicit_fsm::explicit_fsm;
use std::rc::Rc;
use support::*;

macro_rules! note {
    ($text:expr) => {
        let _unseen = 0;
        event($text);
    };
}
fn sent<T: Send>(value: T) -> T {
    value
}
#[explicit_fsm]
async fn run() {
    let (local, name) = (Rc::new(1), noisy("first"));
    let count = eval("count", 2_u8);
    pause("a").await;
    let name = name.touch();
    note!("plain");
    let job = sent(move || {
        note!("closure");
        count + 1
    });
    record(format!("{local} {name} {}", job()));
}
fn main() {
    drive(run)
}

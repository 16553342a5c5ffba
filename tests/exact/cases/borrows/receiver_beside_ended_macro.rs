// A last call stores a borrow of a later variable, once the statement of an earlier macro has ended.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! one {
    () => {
        1
    };
}

#[explicit_fsm]
async fn run() {
    let mut words: Vec<&str> = Vec::new();
    record(words.len());
    record(one!() + step("count", 1).await);
    let word = String::from("word");
    words.push(&word);
}

fn main() {
    drive(run)
}

// A block that awaits is coerced like any other argument.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> String {
    let (mut text, name) = (String::from("to "), String::from("someone"));
    text.push_str({
        pause("name").await;
        &name
    });
    text
}

fn main() {
    drive(run)
}

// What the argument of a bound call has borrowed is an ordinary variable, of which a pattern with `&` may move a part.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let (mut seen, found) = (std::collections::HashMap::new(), Some((&1, noisy("found"))));
    seen.insert(step("key", 1).await, found.is_some());
    if let Some((&number, value)) = found {
        record(number + value.touch());
    }
}

fn main() {
    drive(run)
}

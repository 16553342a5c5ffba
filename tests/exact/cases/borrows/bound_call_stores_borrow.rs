// A call whose argument awaits stores a borrow of an older variable in its receiver.
use explicit_fsm::explicit_fsm;
use support::*;


#[explicit_fsm]
async fn run() {
    let name = String::from("n");
    let mut map = std::collections::HashMap::new();
    map.insert(step("key", 0).await, &name);
    record(map.len());
}

fn main() {
    drive(run)
}

// The value of a temporary of an empty type is checked like any other.
use explicit_fsm::explicit_fsm;
use support::*;

enum Void {}
fn fail(text: &str) -> Void {
    record(text);
    panic!("failed")
}
fn count(_: &Void) -> usize {
    0
}
macro_rules! lend {
    ($name:ident . 0) => {
        "static"
    };
    ($value:expr) => {
        $value.as_str()
    };
}

#[explicit_fsm]
async fn run() {
    let pair = (String::from("some text on the heap"),);
    let sum = match (step("before", 1).await, count(&fail((lend!(pair.0), drop(pair)).0))) {
        (1, _) => 1,
        _ => return,
    };
    _ = sum;
}

fn main() {
    drive(run)
}

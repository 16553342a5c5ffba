// An async block with a macro statement takes a held value, in the input of another macro.
use explicit_fsm::explicit_fsm;
use support::*;

fn is_made(_: impl Future<Output = ()>) -> bool {
    true
}
#[explicit_fsm]
async fn run() {
    let count = eval("count", 1_u8);
    let other = count;
    assert!(is_made(async move {
        assert!(other == 1);
    }));
    pause("a").await;
    assert!(is_made(async move {
        assert!(count == 1);
    }));
    pause("b").await;
    event(count + other);
}
fn main() {
    drive(run)
}

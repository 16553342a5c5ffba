// A label is the same with and without `r#`, in a block that awaits and in one that does not.
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(leaves: bool) {
    let item = noisy("one");
    item.touch();
    'r#outer: {
        pause("a").await;
        'r#inner: {
            if eval("leaves", leaves) {
                drop(item);
                break 'inner;
            }
            break 'outer;
        }
        event("inside");
    }
    pause("b").await;
}
fn main() {
    drive(|| run(true));
    drive(|| run(false));
}

// In a macro's input, a `match` on a held value is a statement without a semicolon.
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! same {
    ($value:expr) => {
        $value
    };
}

#[explicit_fsm]
async fn run() {
    let found = Some(noisy("found"));
    record(found.is_some());
    pause("a").await;
    same!({
        match found {
            Some(value) => record(value.touch()),
            None => {}
        }
        record("after");
    });
    pause("b").await;
}
fn main() {
    drive(run)
}

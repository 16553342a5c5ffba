// A macro with an await in its input also returns.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! attempt {
    ($value:expr) => {
        match $value {
            Some(it) => it,
            None => return None,
        }
    };
}
#[explicit_fsm]
async fn run(input: Option<Option<u32>>) -> Option<u32> {
    let inner: Option<u32> = attempt!(step("input", input).await);
    pause("after").await;
    Some(inner.unwrap_or(7))
}
fn main() {
    drive(|| run(None));
    drive(|| run(Some(None)));
}

// The type after a pattern decides that of a held value.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn inverted() -> String {
    let pair = (1, 2);
    event(step("before", &pair).await.1);
    let (first, _): (u8, u8) = pair;
    pause("after").await;
    format!("{}", !first)
}

fn main() {
    drive(inverted);
}

// A literal's type is settled only after an await.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> (usize, u8) {
    let number = 200;
    let size = size_of_val(&number);
    pause("between").await;
    (size, number)
}
fn main() {
    drive(run);
}

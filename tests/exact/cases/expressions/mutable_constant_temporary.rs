// `&mut` of a constant expression is a temporary of its own.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> [u8; 3] {
    let buffer = &mut [0u8; 3];
    buffer[0] = step("first", 1).await;
    buffer[step("index", 2).await] = 9;
    *buffer
}
fn main() {
    drive(run);
}

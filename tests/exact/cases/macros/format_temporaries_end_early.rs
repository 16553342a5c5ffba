// The temporaries of `format!` are gone before a later operand suspends.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let size = format!("{}", noisy("temporary")).len() + step("more", 1).await;
    let list = vec![noisy("element").touch()].len() + step("more", size).await;
    matches!(noisy("matched").touch(), 1) as usize + step("more", list).await
}
fn main() {
    drive(run);
}

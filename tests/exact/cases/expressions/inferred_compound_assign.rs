// `+=` on integers whose type is inferred evaluates its right side first.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> u8 {
    let mut total = 1;
    *eval("left", &mut total) += step("right", 2).await;
    *eval("left", &mut total) += step("reference", &2).await;
    total
}
fn main() {
    drive(run);
}

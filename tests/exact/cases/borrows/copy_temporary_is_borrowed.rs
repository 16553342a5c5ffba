// A temporary with no destructor is borrowed by a method over an await.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(seed: u64) -> u64 {
    let mut total = 0;
    for number in [seed, seed + 1].iter().chain(seed.to_le_bytes().map(u64::from).iter().take(1)) {
        total += step("number", *number).await;
    }
    total + step("slice", &(seed, 2).0).await
}
fn main() {
    drive(|| run(5));
}

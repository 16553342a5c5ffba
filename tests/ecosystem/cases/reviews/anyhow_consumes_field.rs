// A method consumes a field of a held value in a macro that is typed twice, as its temporaries are held.
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(pair: (Noisy, Noisy)) -> usize {
    pause("first").await;
    step("second", anyhow::anyhow!("{}", pair.0.consume()).to_string().len()).await
}
fn main() {
    drive(|| run((noisy("left"), noisy("right"))))
}

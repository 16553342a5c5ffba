// An `if let` scrutinee's temporary drops before the `else` branch in 2024, and after it before.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn probe(prefix: &str) -> usize {
    let size = if let Some(rest) = noisy("key").name().strip_prefix(prefix) {
        step("then", rest).await.len()
    } else {
        step("else", 0).await
    };
    step("after", size).await
}

fn main() {
    drive(|| probe("k"));
    drive(|| probe("x"));
}

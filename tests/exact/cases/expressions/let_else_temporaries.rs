// The temporaries of a `let else` are gone before its `else` runs.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(prefix: &str) -> usize {
    let Some(size) = noisy("key").name().strip_prefix(step("prefix", prefix).await).map(str::len)
    else {
        return step("else", 0).await;
    };
    step("then", size).await
}
fn main() {
    drive(|| run("k"));
    drive(|| run("x"));
}

// A `for` or a `while` that awaits is an operand.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> Option<()> {
    let (_, n) = (
        for _ in 0..2 {
            pause("a").await
        },
        1,
    );
    let mut left = n;
    Some(while left > 0 {
        left -= step("b", 1).await
    })
}
fn main() {
    drive(run)
}

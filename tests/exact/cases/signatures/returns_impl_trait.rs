// The output is an `impl Trait`, alone and in a `Result`.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn alone(held: Noisy) -> impl std::fmt::Debug {
    (held.inspect().await, held)
}
#[explicit_fsm]
async fn nested(text: &str) -> Result<impl std::fmt::Debug, std::num::ParseIntError> {
    let number: u8 = step("text", text).await.parse()?;
    Ok(number)
}
fn main() {
    drive(|| alone(noisy("held")));
    drive(|| nested("1"));
    drive(|| nested("x"));
}

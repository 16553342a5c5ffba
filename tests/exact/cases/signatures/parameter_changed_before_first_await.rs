// A `mut` parameter is replaced, and another is shadowed.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(
    mut first: Noisy,
    second: Noisy,
    &(copied, _): &(u8, u8),
    [_, last]: [Noisy; 2],
) -> usize {
    first.touch();
    first = noisy("replacement");
    let second = second.name();
    pause("between").await;
    first.touch() + second.len() + copied as usize + last.touch()
}
fn main() {
    drive(|| run(noisy("first"), noisy("second"), &(1, 2), [noisy("x"), noisy("y")]));
}

// One pattern copies a field, moves another, and goes through a reference.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(outer: &(Noisy, u32)) -> usize {
    let mixed = (1usize, noisy("owned"), outer, noisy("rest"));
    pause("built").await;
    let (mut number, owned, (lent, _), _) = mixed;
    number += step("add", 1).await;
    number + mixed.0 + owned.touch() + lent.inspect().await
}
fn main() {
    let outer = (noisy("outer"), 1);
    drive(|| run(&outer));
}

// A field is used, for the last time, through a variable that turns out to be a `&mut`.
use explicit_fsm::explicit_fsm;
use support::*;

fn lend(pair: &mut (Noisy, Noisy)) -> &mut (Noisy, Noisy) {
    pair
}
#[explicit_fsm]
async fn run(mut pair: (Noisy, Noisy)) -> usize {
    let lent = lend(&mut pair);
    pause("lent").await;
    step("size", lent.0.touch()).await
}
fn main() {
    drive(|| run((noisy("a"), noisy("b"))));
}

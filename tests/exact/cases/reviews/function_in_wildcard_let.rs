// A function gets a borrowed temporary in a `let` that binds nothing, or only a part.
use explicit_fsm::explicit_fsm;
use support::*;

fn touched(value: &Noisy) -> (usize, Noisy) {
    (value.touch(), noisy("made"))
}
#[explicit_fsm]
async fn run() {
    let _ = touched(&noisy("first"));
    let (count, _) = touched(&noisy("second"));
    pause("a").await;
    event(count);
}
fn main() {
    drive(run)
}

// One argument of format! moves a held value, and a later one matches it against a wildcard, which reads nothing.
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let x = noisy("x");
    pause("first").await;
    event(format!("{} {}", Noisy::consume(x), {
        let _ = x;
        0
    }));
    pause("second").await;
}
fn main() {
    drive(run)
}

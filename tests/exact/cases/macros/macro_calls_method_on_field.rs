// A macro's argument calls a method on a field, at the last use of the value.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! same {
    ($value:expr) => {
        $value
    };
}
#[explicit_fsm]
async fn run(pair: (Noisy, Noisy)) -> usize {
    pause("start").await;
    same!(pair.0.touch())
}
fn main() {
    drive(|| run((noisy("a"), noisy("b"))));
}

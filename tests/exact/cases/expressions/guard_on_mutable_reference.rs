// A guard stands in a match on `&mut` of a temporary.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    match &mut (noisy("a"), noisy("b")) {
        (a, _) if eval("guard", false) => {
            a.inspect().await;
        }
        (_, b) => {
            b.inspect().await;
        }
    }
}
fn main() {
    drive(run);
}

// The value of an `if let` statement drops after the branch's bindings and the scrutinee.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    if let Some(_bound) = Some(noisy("bound")) {
        pause("then").await;
        noisy("value")
    } else {
        noisy("else")
    };
    {
        let _local = noisy("local");
        pause("block").await;
        noisy("block value")
    };
    pause("end").await;
}
fn main() {
    drive(run);
}

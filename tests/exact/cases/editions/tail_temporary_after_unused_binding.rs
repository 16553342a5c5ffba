// An inner `if let` ends before the statement after it.
//@ edition: 2021
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    if let Some(_) = eval("scrutinee", Err::<(), _>(noisy("scrutinee"))).as_ref().ok() {
        pause("then").await;
    } else {
        let _lent = &noisy("lent");
        pause("else").await;
    };
    pause("end").await;
}
fn main() {
    drive(run);
}

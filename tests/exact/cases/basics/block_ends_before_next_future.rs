// The locals of a block drop before the next future is made.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    {
        {
            pause("inner").await;
            let _late = noisy("late");
        }
    }
    pause("after").await;
}
fn main() {
    drive(run);
}

// A destructor at the end of a loop's body or of a branch may panic, and the rest is still dropped.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(_outer: Noisy) {
    for _item in [noisy("a"), noisy("b")] {
        pause("pass").await;
    }
    if eval("flag", true) {
        let _inner = noisy("inner");
        pause("branch").await;
    }
    pause("end").await;
}
fn main() {
    drive(|| run(noisy("outer")));
}

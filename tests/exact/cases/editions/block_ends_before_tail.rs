// The variables of an inner block drop before the tail that follows it, whatever that tail leaves.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn in_the_body() -> usize {
    {
        let lock = noisy("lock");
        pause("work").await;
        lock.touch();
    }
    noisy("tail").touch()
}

#[explicit_fsm]
async fn in_a_branch(early: bool) -> usize {
    let length = if early {
        {
            let _lock = step("lock", noisy("lock")).await;
        }
        noisy("tail").touch()
    } else {
        0
    };
    pause("later").await;
    length
}

fn main() {
    drive(in_the_body);
    drive(|| in_a_branch(true));
}

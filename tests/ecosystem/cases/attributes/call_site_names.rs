// A variable that a proc macro declares at the call site hides the user's, and one of a
// `macro_rules!` does not.
#![allow(unused_variables)]
use explicit_fsm_test_attributes::with_limit;
use support::*;

macro_rules! apart {
    ($name:ident) => {
        #[explicit_fsm::explicit_fsm]
        async fn apart($name: Noisy) -> usize {
            let held = noisy("of the macro");
            held.inspect().await;
            $name.close().await
        }
    };
}

apart!(held);

#[explicit_fsm::explicit_fsm]
#[with_limit]
async fn hidden(limit: u32) -> u32 {
    pause("one").await;
    record(format!("{limit}"));
    limit
}

#[explicit_fsm::explicit_fsm]
#[tracing::instrument]
#[tracing::instrument(ret)]
#[with_limit]
async fn captured(n: u32) -> u32 {
    step("one", n).await + limit
}

fn main() {
    listeners::listen();
    drive(|| apart(noisy("of the user")));
    drive(|| hidden(1));
    drive(|| captured(1));
}

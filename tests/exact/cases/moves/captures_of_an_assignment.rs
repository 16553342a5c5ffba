// A closure holds the two sides of an assignment in the order in which rustc captures them.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
#[allow(unused_assignments, unused_variables)]
async fn capture() {
    let (mut left, right) = (noisy("left"), noisy("right"));
    let (mut target, source) = (noisy("target"), noisy("source"));
    pause("before").await;
    let _closure = || {
        left = right;
        drop(left);
    };
    let _block = async move { target = source };
    pause("after").await;
}

fn main() {
    drive(capture);
}

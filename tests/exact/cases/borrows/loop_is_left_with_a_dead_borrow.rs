// A second pass would read a borrow that the first has left dangling, but there is none.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let outer = noisy("outer");
    let mut seen = outer.name();
    let mut passes = 0;
    loop {
        event(seen);
        passes += 1;
        if passes > 1 {
            return;
        }
        let inner = noisy("inner");
        seen = inner.name();
        pause("wait").await;
        event(seen);
        break;
    }
    event("end");
}

fn main() {
    drive(run);
}

// The call would move this field only after the await.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Job(Noisy);
impl Job {
    fn run(self, _: impl FnOnce(), _: ()) {}
}

#[explicit_fsm]
async fn run() {
    let pair = (Job(noisy("job")), 1);
    let other = noisy("other");
    pair.0.run(|| (), pause("k").await);
}

fn main() {
    drive(run)
}

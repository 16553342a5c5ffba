// A `move` closure comes before an argument that has a held temporary.
use explicit_fsm::explicit_fsm;
use support::*;

struct Job(Noisy);
impl Job {
    async fn watch<T>(&self, _: impl FnOnce() -> usize, _: T) {
        self.0.touch();
    }
}

#[explicit_fsm]
async fn run() {
    let (job, other) = (Job(noisy("job")), noisy("other"));
    pause("a").await;
    job.watch(move || other.touch(), &noisy("t")).await;
}

fn main() {
    drive(run)
}

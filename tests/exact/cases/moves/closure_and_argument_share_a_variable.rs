// A method consumes a held value. One argument is a closure, and the next is a variable that it borrows.
use explicit_fsm::explicit_fsm;
use support::*;
struct Job(Noisy);
impl Job {
    fn start(self, more: impl Fn() -> usize, first: usize) -> usize {
        self.0.touch() + more() + first
    }
}
#[explicit_fsm]
async fn run() -> usize {
    let job = Job(noisy("job"));
    let n = 1;
    pause("first").await;
    let total = job.start(|| n + 1, n);
    pause("second").await;
    total
}
fn main() {
    drive(run)
}

// An argument goes through `Deref` before the next is evaluated, also in a call that takes a closure.
use explicit_fsm::explicit_fsm;
use support::*;

struct Smart(Noisy);

impl std::ops::Deref for Smart {
    type Target = Noisy;
    fn deref(&self) -> &Noisy {
        eval("deref", &self.0)
    }
}

struct Job;

impl Job {
    fn check(&self) {}

    fn run(self, value: &Noisy, n: usize, more: impl Fn() -> usize) -> usize {
        value.touch() + n + more()
    }
}

#[explicit_fsm]
async fn coerced() -> usize {
    let (smart, job) = (Smart(noisy("smart")), Job);
    job.check();
    pause("before").await;
    job.run(&smart, eval("second", 1), || 2)
}

fn main() {
    drive(coerced);
}

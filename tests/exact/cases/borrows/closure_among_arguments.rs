// The other arguments of a call with a closure may borrow what it or the receiver does.
use explicit_fsm::explicit_fsm;
use support::*;

struct Job(Noisy);

struct Guard<'a>(&'a Noisy);

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.0.touch();
    }
}

impl Job {
    fn look(&self, extra: usize, work: impl FnOnce() -> usize) -> usize {
        self.0.touch() + extra + work()
    }

    fn finish<R>(self, work: impl FnOnce() -> R, other: &Noisy) -> R {
        other.touch();
        work()
    }
}

#[explicit_fsm]
async fn closure_borrows_receiver() -> usize {
    let job = Job(noisy("job"));
    job.look(job.0.inspect().await, || job.0.touch())
}

#[explicit_fsm]
async fn closure_consumes_after_await() -> usize {
    let (job, spent) = (Job(noisy("job")), noisy("spent"));
    job.look(step("extra", 1).await, || spent.consume())
}

#[explicit_fsm]
async fn result_borrows_a_variable() {
    let (job, shared) = (Job(noisy("job")), noisy("shared"));
    pause("before").await;
    let _guard = job.finish(|| Guard(&shared), &shared);
    pause("after").await;
}

#[explicit_fsm]
async fn argument_is_a_last_call() -> usize {
    let (limit, name) = (Some(noisy("limit")), noisy("name"));
    pause("before").await;
    let limit = limit.map_or(name.consume(), |limit| limit.touch());
    step("after", limit).await
}

fn main() {
    drive(closure_borrows_receiver);
    drive(closure_consumes_after_await);
    drive(result_borrows_a_variable);
    drive(argument_is_a_last_call);
}

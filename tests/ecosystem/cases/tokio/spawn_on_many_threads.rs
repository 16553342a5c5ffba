// Self-borrowing tasks are spawned on the multi-thread runtime, and one is aborted.
use explicit_fsm::explicit_fsm;
use support::*;
use tokio::sync::oneshot;
use tokio::task::yield_now;

#[explicit_fsm]
async fn sum(start: u64) -> u64 {
    let numbers: [u64; 8] = std::array::from_fn(|index| start + index as u64);
    let mut total = 0;
    for number in &numbers {
        yield_now().await;
        total += number;
    }
    total
}

#[explicit_fsm]
async fn stuck(held: Noisy, started: oneshot::Sender<()>) {
    held.stay();
    let _inner = noisy("inner");
    started.send(()).unwrap();
    std::future::pending::<()>().await;
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    for task in (0..100).map(|start| tokio::spawn(sum(start))).collect::<Vec<_>>() {
        record(task.await.unwrap());
    }
    let (started, has_started) = oneshot::channel();
    let task = tokio::spawn(stuck(noisy("held"), started));
    has_started.await.unwrap();
    task.abort();
    record(task.await.unwrap_err().is_cancelled());
}

//! How the executor's time grows with the number of tasks:
//! `cargo bench --bench executor --no-default-features`.

use explicit_fsm::executor::Executor;
use explicit_fsm::{explicit_fsm, leaf};
use std::time::{Duration, Instant};

#[explicit_fsm]
async fn task(number: u64) -> u64 {
    leaf::pending_times(2).await;
    number
}

fn spawn_run_and_join(tasks: u64) -> Duration {
    let started = Instant::now();
    let executor = Executor::new();
    let handles: Vec<_> = (0..tasks).map(|number| executor.spawn(task(number))).collect();
    executor.run();
    let sum: u64 = handles.into_iter().filter_map(|handle| handle.try_join()?.ok()).sum();
    assert_eq!(sum, tasks * (tasks - 1) / 2);
    started.elapsed()
}

fn main() {
    for tasks in [100_000, 1_000_000] {
        let best = (0..5).map(|_| spawn_run_and_join(tasks)).fold(Duration::MAX, Duration::min);
        println!("{tasks:>9} tasks: {} ms", best.as_millis());
    }
}

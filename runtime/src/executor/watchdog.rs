//! A thread that speaks up when a poll does not return, as the executor's own thread then cannot.

use super::task::Label;
use super::{Diagnosis, Problem};
use crate::inspect::Backtrace;
use crate::sync::lock;
use core::time::Duration;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Instant;

const SHORTEST_NAP: Duration = Duration::from_millis(1);

pub(super) struct Watchdog {
    /// The poll that is under way, until it is reported.
    polling: Mutex<Option<(Label, Instant)>>,
}

impl Watchdog {
    /// Calls `run`, and meanwhile reports each of its polls that has lasted for `limit`.
    pub(super) fn guard(
        limit: Duration,
        report: &(dyn Fn(Diagnosis) + Sync),
        run: impl FnOnce(&Self),
    ) {
        let watchdog = &Self { polling: Mutex::new(None) };
        thread::scope(|scope| {
            // The sender is dropped when `run` returns or unwinds, and that ends the thread.
            let (_running, ended) = channel::<()>();
            scope.spawn(move || {
                let nap = (limit / 4).max(SHORTEST_NAP);
                while ended.recv_timeout(nap) == Err(RecvTimeoutError::Timeout) {
                    let late = lock(&watchdog.polling).take_if(|(_, at)| at.elapsed() >= limit);
                    if let Some((label, started)) = late {
                        let problem = Problem::Blocked(started.elapsed());
                        report(Diagnosis::new(label, problem, Backtrace::default()));
                    }
                }
            });
            run(watchdog);
        });
    }

    /// Runs one poll of a task, and returns how long it took.
    pub(super) fn time<R>(&self, label: Label, poll: impl FnOnce() -> R) -> (R, Duration) {
        let started = Instant::now();
        *lock(&self.polling) = Some((label, started));
        let result = poll();
        *lock(&self.polling) = None;
        (result, started.elapsed())
    }
}

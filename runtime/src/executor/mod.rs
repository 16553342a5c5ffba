//! A single-threaded executor for teaching and tests, which explains why it would hang.
//!
//! It has no reactor and no timers: for I/O, use tokio.
//!
//! ```
//! use explicit_fsm::executor::Executor;
//! use explicit_fsm::{explicit_fsm, leaf};
//!
//! #[explicit_fsm]
//! async fn square(n: u32) -> u32 {
//!     leaf::on_thread(move || n * n).await
//! }
//!
//! let executor = Executor::new();
//! let handle = executor.spawn(square(7));
//! assert!(executor.run().is_empty());
//! assert_eq!(handle.try_join(), Some(Ok(49)));
//! ```

mod diagnosis;
mod join;
mod queue;
mod run;
mod task;
mod watchdog;

pub use diagnosis::{Diagnosis, Problem};
pub use join::{JoinError, JoinHandle};

use crate::StateMachine;
use crate::inspect::Chain;
use core::cell::RefCell;
use core::fmt;
use core::time::Duration;
use queue::Queue;
use std::boxed::Box;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::vec::Vec;
use task::{Task, Tasks};

/// Runs tasks on the current thread, in the order in which they become ready.
///
/// Tasks need not be `Send`, and may borrow whatever outlives `'a`.
pub struct Executor<'a> {
    shared: Rc<Shared<'a>>,
    settings: Settings<'a>,
}

struct Shared<'a> {
    tasks: RefCell<Tasks<'a>>,
    queue: Arc<Queue>,
}

struct Settings<'a> {
    spin_limit: u32,
    slow_poll: Duration,
    stall: Duration,
    give_up: bool,
    on_diagnosis: Box<dyn Fn(&Diagnosis) + Sync + 'a>,
}

impl<'a> Executor<'a> {
    /// An executor with no tasks.
    pub fn new() -> Self {
        let settings = Settings {
            spin_limit: 10_000,
            slow_poll: Duration::from_millis(100),
            stall: Duration::from_secs(5),
            give_up: false,
            on_diagnosis: Box::new(|diagnosis| std::eprintln!("{diagnosis}")),
        };
        Self {
            shared: Rc::new(Shared { tasks: RefCell::default(), queue: Queue::new() }),
            settings,
        }
    }

    /// Sets after how many polls in a row that wake their own task it is [`Problem::Spinning`].
    /// The default is 10,000.
    #[must_use]
    pub fn spin_limit(mut self, polls: u32) -> Self {
        self.settings.spin_limit = polls;
        self
    }

    /// Sets how long a poll may take before it is a [`Problem::SlowPoll`]. The default is 100 ms.
    #[must_use]
    pub fn slow_poll(mut self, time: Duration) -> Self {
        self.settings.slow_poll = time;
        self
    }

    /// Sets how long the executor may stand still before it reports [`Problem::Stalled`] or
    /// [`Problem::Blocked`]. The default is 5 seconds.
    #[must_use]
    pub fn stall(mut self, time: Duration) -> Self {
        self.settings.stall = time;
        self
    }

    /// Drops a task that is spinning or stalled, so that [`run`](Self::run) returns. By default
    /// such a task is reported and kept, since it may yet finish.
    #[must_use]
    pub fn give_up(mut self) -> Self {
        self.settings.give_up = true;
        self
    }

    /// Calls `report` with each diagnosis as it is made. By default it is printed to stderr.
    #[must_use]
    pub fn on_diagnosis(mut self, report: impl Fn(&Diagnosis) + Sync + 'a) -> Self {
        self.settings.on_diagnosis = Box::new(report);
        self
    }

    /// Adds a machine as a task. Its diagnoses have a backtrace.
    #[track_caller]
    pub fn spawn<M: StateMachine + 'a>(&self, machine: M) -> JoinHandle<M::Output> {
        self.spawner().spawn(machine)
    }

    /// Adds any future as a task. Its diagnoses have a backtrace only with the feature `dump`.
    #[track_caller]
    pub fn spawn_future<F: Future + 'a>(&self, future: F) -> JoinHandle<F::Output> {
        self.spawner().spawn_future(future)
    }

    /// A handle with which tasks can spawn more tasks.
    pub fn spawner(&self) -> Spawner<'a> {
        Spawner { shared: Rc::downgrade(&self.shared) }
    }

    /// Runs until every task has finished or been dropped, and returns the diagnoses made.
    pub fn run(self) -> Vec<Diagnosis> {
        run::run(&self.shared, &self.settings)
    }
}

impl Default for Executor<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Executor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Executor").finish_non_exhaustive()
    }
}

/// Adds tasks to an [`Executor`], also while it runs. Once the executor is gone, a new task is
/// dropped at once, and joining it gives [`JoinError::Dropped`].
#[derive(Clone, Debug)]
pub struct Spawner<'a> {
    shared: Weak<Shared<'a>>,
}

impl<'a> Spawner<'a> {
    /// As [`Executor::spawn`].
    #[track_caller]
    pub fn spawn<M: StateMachine + 'a>(&self, machine: M) -> JoinHandle<M::Output> {
        self.add(Task::new(machine, Chain::of))
    }

    /// As [`Executor::spawn_future`].
    #[track_caller]
    pub fn spawn_future<F: Future + 'a>(&self, future: F) -> JoinHandle<F::Output> {
        self.add(Task::new(future, |_| Default::default()))
    }

    fn add<T>(&self, (task, handle): (Task<'a>, JoinHandle<T>)) -> JoinHandle<T> {
        if let Some(shared) = self.shared.upgrade() {
            shared.queue.admit(shared.tasks.borrow_mut().add(task));
        }
        handle
    }
}

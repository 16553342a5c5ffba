//! Shows where every task of a program is parked. Needs the feature `dump`.
//!
//! A task that is wrapped in [`track`] notes the machines that each of its polls leaves parked, also
//! behind `timeout`, `Box<dyn Future>`, generics and plain async fns. [`tasks`] lists them.
//!
//! ```
//! use explicit_fsm::{dump, explicit_fsm};
//! use std::task::{Context, Waker};
//!
//! #[explicit_fsm]
//! async fn hang() {
//!     std::future::pending::<()>().await;
//! }
//!
//! let mut task = Box::pin(dump::track("worker", async { hang().await }));
//! let _ = task.as_mut().poll(&mut Context::from_waker(Waker::noop()));
//! assert_eq!(dump::tasks().tasks[0].backtrace.frames[0].function, "hang");
//! ```

mod print;
mod track;
pub(crate) mod watch;

pub use track::{Tracked, tasks, track};

use crate::inspect::Backtrace;
use core::panic::Location;
use core::time::Duration;
use std::string::String;
use std::vec::Vec;

/// The tracked tasks of the process at one moment. It prints each with its backtrace.
///
/// Tasks that differ only in name and duration are printed once, with their number.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dump {
    /// Those that have not ended, oldest first.
    pub tasks: Vec<Task>,
}

/// One task in a [`Dump`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Task {
    /// The name given to [`track`].
    pub name: String,
    /// The shortened type of its future.
    pub future: String,
    /// The call of [`track`].
    pub tracked_at: &'static Location<'static>,
    /// What it is doing.
    pub activity: Activity,
    /// For how long it has done so.
    pub duration: Duration,
    /// The machines that its latest finished poll left parked.
    pub backtrace: Backtrace,
}

/// What a task is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// It has not been polled yet.
    Unpolled,
    /// It is in a poll, which began where its backtrace says.
    Running,
    /// Its latest poll returned `Pending`.
    Parked,
}

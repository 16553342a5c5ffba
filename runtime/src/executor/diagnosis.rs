//! What the executor has to say about a task.

use super::task::Label;
use crate::inspect::{Backtrace, Frame, shorten};
use core::fmt;
use core::panic::Location;
use core::time::Duration;
use std::string::String;

/// A problem with one task. It prints as a sentence and a backtrace.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Which task it is, counting from 1 in the order of spawning.
    pub task: u64,
    /// The shortened type of its future.
    pub future: String,
    /// The call that spawned it.
    pub spawned_at: &'static Location<'static>,
    /// What is wrong.
    pub problem: Problem,
    /// Where its latest poll left it. This is empty if that is not known.
    pub backtrace: Backtrace,
    /// Where a [`Problem::SlowPoll`] began. This is empty for the other problems.
    pub began: Backtrace,
}

/// What is wrong with a task.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// It is pending and nobody holds its waker, so it can never go on. It is dropped.
    LostWakeUp,
    /// It woke itself in this many polls in a row.
    Spinning(u32),
    /// One of its polls took this long, and no other task could run meanwhile.
    SlowPoll(Duration),
    /// One of its polls has lasted this long, and has not returned yet.
    Blocked(Duration),
    /// Its waker is held, but no task at all has been woken for this long.
    Stalled(Duration),
    /// Its poll or its destructor panicked with this message. The other tasks go on.
    Panicked(String),
}

impl Diagnosis {
    pub(super) fn new(label: Label, problem: Problem, backtrace: Backtrace) -> Self {
        let Label { number, future, spawned_at } = label;
        let (future, began) = (shorten(future), Backtrace::default());
        Self { task: number, future, spawned_at, problem, backtrace, began }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LostWakeUp => {
                write!(f, "lost wake-up: it is pending, and nobody holds its waker")
            }
            Self::Spinning(polls) => {
                write!(f, "spinning: it woke itself in {polls} polls in a row")
            }
            Self::SlowPoll(time) => write!(f, "slow poll: it held up every task for {time:.1?}"),
            Self::Blocked(time) => write!(f, "blocked: its poll has not returned after {time:.1?}"),
            Self::Stalled(time) => {
                write!(f, "stalled: its waker is held, but no task was woken for {time:.1?}")
            }
            Self::Panicked(message) => write!(f, "panicked: {message}"),
        }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { task, future, spawned_at, problem, backtrace, began } = self;
        let (file, line) = (spawned_at.file(), spawned_at.line());
        write!(f, "task {task} ({future}, spawned at {file}:{line}): {problem}")?;
        if !matches!(problem, Problem::SlowPoll(_)) {
            return backtrace.fmt_below(f);
        }
        for (word, end) in [("from", began), ("to", backtrace)] {
            for Frame { name, file, line, state, depth, .. } in &end.frames {
                let word = if *depth == 0 { word } else { "  inside it," };
                write!(f, "\n  {word} state {state} of {name} at {file}:{line}")?;
            }
        }
        Ok(())
    }
}
